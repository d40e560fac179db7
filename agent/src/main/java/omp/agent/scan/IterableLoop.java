package omp.agent.scan;

import java.util.BitSet;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Takes apart a for-each over an {@code Iterable}.
 *
 * <pre>
 *         iterable, iterator(), astore it
 * header: aload it, hasNext(), ifeq exit
 *         aload it, next(), body, goto header
 * </pre>
 *
 * It is run as a counted loop over the positions of the elements.
 */
final class IterableLoop {
  private IterableLoop() {}

  static boolean isTest(MethodFlow flow, int test) {
    return calls(flow, flow.operand(test, 0), "hasNext");
  }

  private static boolean calls(MethodFlow flow, int index, String name) {
    return flow.insn(index) instanceof MethodInsnNode call
        && call.name.equals(name)
        && flow.operands(index).length == 1;
  }

  static Level read(
      MethodFlow flow, Classes classes, int header, int test, int entry, BitSet init, BitSet body) {
    int load = flow.operand(flow.operand(test, 0), 0);
    Variable iterator = flow.variable(load);
    int creation = flow.stored(flow.definition(load));
    int first = flow.skipJumps(entry);
    boolean plain =
        iterator != null
            && calls(flow, creation, "iterator")
            && init.get(creation)
            && classes.isIterable(((MethodInsnNode) flow.insn(creation)).owner)
            && flow.reads(first, iterator)
            && calls(flow, first + 1, "next")
            && !flow.readsBeforeWrite(iterator, first + 1, body, new BitSet());
    if (iterator == null || !plain) {
      throw new Refused(
          test,
          "the loop uses its iterator in a way that a for-each does not",
          "write it as for (var element : iterable)");
    }
    Level level = new Level(iterator, header);
    level.iteratorCall = creation;
    level.nextCall = first + 1;
    level.step = 1L;
    return level;
  }
}
