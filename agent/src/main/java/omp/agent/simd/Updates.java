package omp.agent.simd;

import static org.objectweb.asm.Opcodes.*;

import java.util.HashSet;
import java.util.Set;
import omp.internal.reduce.Operator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Follows each write of a floating-point sum or product back to a read of it, in a body of any
 * shape. Only {@code s = s + e} and its kin may be spread over several accumulators: not {@code s =
 * s * x + e}, nor {@code c[i] = s += e}.
 */
final class Updates {
  private final SimdLoop loop;
  private final Accumulator reduction;
  private final Frame<SourceValue>[] frames;

  /** The reads that lead to a write. */
  private final Set<AbstractInsnNode> traced = new HashSet<>();

  Updates(SimdLoop loop, Accumulator reduction) {
    this.loop = loop;
    this.reduction = reduction;
    try {
      frames = new Analyzer<>(new SourceInterpreter()).analyze(loop.owner(), loop.method());
    } catch (AnalyzerException e) {
      throw new IllegalStateException("the rewriter emitted a malformed loop", e);
    }
  }

  /** Whether the body updates the variable by its operator, and does nothing else with it. */
  boolean areTheOnlyUses() {
    int reads = 0;
    for (AbstractInsnNode insn = loop.body(); insn != loop.next(); insn = insn.getNext()) {
      if (insn instanceof VarInsnNode local && local.var == reduction.slot()) {
        if (insn.getOpcode() < ISTORE) {
          reads++;
        } else if (!takesAccumulator(insn, 0)) {
          return false;
        }
      }
    }
    return reads > 0 && reads == traced.size();
  }

  /** Whether, on every path, the operand at this depth of the stack is the updated variable. */
  private boolean takesAccumulator(AbstractInsnNode user, int depth) {
    Frame<SourceValue> frame = frames[loop.method().instructions.indexOf(user)];
    if (frame == null) {
      return false;
    }
    for (AbstractInsnNode source : frame.getStack(frame.getStackSize() - 1 - depth).insns) {
      if (isCopied(source) || !givesAccumulator(source)) {
        return false;
      }
    }
    return true;
  }

  private boolean takesItOnEitherSide(AbstractInsnNode user) {
    Set<AbstractInsnNode> before = Set.copyOf(traced);
    if (takesAccumulator(user, 1)) {
      return true;
    }
    traced.retainAll(before);
    return takesAccumulator(user, 0);
  }

  private boolean givesAccumulator(AbstractInsnNode insn) {
    if (insn instanceof VarInsnNode local && local.var == reduction.slot()) {
      traced.add(insn);
      return true;
    }
    boolean sum = reduction.operator() == Operator.SUM;
    if (insn instanceof MethodInsnNode call) {
      boolean fma = call.owner.equals("java/lang/Math") && call.name.equals("fma");
      return sum && fma && takesAccumulator(insn, 0);
    }
    return switch (insn.getOpcode()) {
      case F2D, D2F -> takesAccumulator(insn, 0);
      case FADD, DADD -> sum && takesItOnEitherSide(insn);
      case FSUB, DSUB -> sum && takesAccumulator(insn, 1);
      case FMUL, DMUL -> !sum && takesItOnEitherSide(insn);
      default -> false;
    };
  }

  /** An assignment within an expression copies its value, so a partial result would get out. */
  private static boolean isCopied(AbstractInsnNode source) {
    AbstractInsnNode next = source.getNext();
    while (next.getOpcode() < 0) {
      next = next.getNext();
    }
    return next.getOpcode() >= DUP && next.getOpcode() <= DUP2_X2;
  }
}
