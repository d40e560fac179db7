package omp.agent.simd;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A scalar loop that the rewriter has emitted, in a method whose frames are computed later.
 *
 * <pre>
 * start: head: if (counter &gt;= stop) goto exit
 * body:  the user's code
 * next:  counter++; goto head
 * exit:
 * </pre>
 *
 * @param owner the internal name of the method's class
 * @param counter the slot of an int counter with step 1, or -1 for any other kind of loop
 * @param stop the slot of the int at which the counter stops
 * @param kept the slots, other than reductions, that the body writes and later code reads
 * @param safelen the value of the clause, or 0 if there is none
 * @param plainField tells whether a field is known not to be volatile
 */
public record SimdLoop(
    String owner,
    MethodNode method,
    LabelNode start,
    LabelNode body,
    LabelNode next,
    LabelNode exit,
    int counter,
    int stop,
    List<Accumulator> reductions,
    Set<Integer> kept,
    int safelen,
    Predicate<FieldInsnNode> plainField) {}
