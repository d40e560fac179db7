package omp.agent.flow;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Questions about the expression that computes a value. */
public final class Expressions {
  private Expressions() {}

  /** Text that is equal for expressions written alike, or null for one with a branch in it. */
  public static @Nullable String key(MethodFlow flow, int value) {
    AbstractInsnNode insn = flow.insn(value);
    Object constant = Insns.constant(insn);
    StringBuilder key = new StringBuilder();
    if (constant != null) {
      return constant.getClass().getSimpleName() + ":" + constant;
    } else if (Insns.loadsLocal(insn)) {
      return String.valueOf(flow.variable(value));
    } else if (insn instanceof FieldInsnNode field) {
      key.append(field.owner).append('.').append(field.name);
    } else if (insn instanceof MethodInsnNode call) {
      key.append(call.owner).append('.').append(call.name).append(call.desc);
    } else if (Insns.isArithmetic(insn)
        || Insns.loadsElement(insn)
        || insn.getOpcode() == Opcodes.ARRAYLENGTH
        || insn.getOpcode() == Opcodes.CHECKCAST
        || insn.getOpcode() == Opcodes.ACONST_NULL) {
      key.append(insn.getOpcode());
    } else {
      return null;
    }
    for (int operand : flow.operands(value)) {
      String part = key(flow, operand);
      if (part == null) {
        return null;
      }
      key.append('(').append(part).append(')');
    }
    return key.toString();
  }

  /** Whether two values are one, or come from expressions written alike. */
  public static boolean same(MethodFlow flow, int first, int second) {
    if (first == second) {
      return first >= 0;
    }
    String key = key(flow, first);
    return key != null && key.equals(key(flow, second));
  }

  /** The value's instruction and those of its operands, down to any that has several producers. */
  public static BitSet tree(MethodFlow flow, int value) {
    BitSet tree = new BitSet();
    BitSet pending = new BitSet();
    for (int at = value; at >= 0; at = pending.nextSetBit(0)) {
      tree.set(at);
      for (int operand : flow.operands(at)) {
        if (operand >= 0) {
          pending.set(operand);
        }
      }
      pending.andNot(tree);
    }
    return tree;
  }

  /** The value of an int or long constant, seen through widening; null for anything else. */
  public static @Nullable Long integer(MethodFlow flow, int value) {
    Object constant =
        Insns.constant(
            flow.insn(flow.opcode(value) == Opcodes.I2L ? flow.operand(value, 0) : value));
    return constant instanceof Integer || constant instanceof Long
        ? ((Number) constant).longValue()
        : null;
  }

  /** The value before any widening conversion. */
  public static int unwidened(MethodFlow flow, int value) {
    return switch (flow.opcode(value)) {
      case Opcodes.I2L, Opcodes.I2F, Opcodes.I2D, Opcodes.L2F, Opcodes.L2D ->
          flow.operand(value, 0);
      default -> value;
    };
  }

  /**
   * The first instruction of the code that computes the operands of {@code last}: the latest one
   * before all of them, at the stack depth beneath them, past which nothing jumps into that code.
   */
  public static int start(MethodFlow flow, int last) {
    int latest = tree(flow, last).nextSetBit(0);
    int base = flow.depth(last) - flow.operands(last).length;
    int earliestEntry = last;
    for (int at = last; at > 0; at--) {
      if (!flow.isReachable(at)) {
        continue;
      }
      base = Math.min(base, flow.depth(at));
      if (at <= latest && at <= earliestEntry && flow.depth(at) == base) {
        return at;
      }
      for (int predecessor : flow.cycles.predecessors(at)) {
        earliestEntry = Math.min(earliestEntry, predecessor);
      }
    }
    return 0;
  }

  /** Whether the instruction is a call made for its effect: its result, if any, is dropped. */
  public static boolean isCallStatement(MethodFlow flow, int index) {
    AbstractInsnNode insn = flow.insn(index);
    if (!Insns.calls(insn) || (insn instanceof MethodInsnNode call && call.name.equals("<init>"))) {
      return false;
    }
    int next = flow.opcode(index + 1);
    boolean nullCheck = insn instanceof MethodInsnNode call && call.name.equals("requireNonNull");
    return Type.getReturnType(Insns.descriptor(insn)).getSort() == Type.VOID
        || ((next == Opcodes.POP || next == Opcodes.POP2) && !nullCheck);
  }

  /** The first instruction of the set that stores in the heap or is a call statement, or -1. */
  public static int firstEffect(MethodFlow flow, BitSet set) {
    for (int i = set.nextSetBit(0); i >= 0; i = set.nextSetBit(i + 1)) {
      if (!flow.probes.get(i) && (Insns.storesHeap(flow.insn(i)) || isCallStatement(flow, i))) {
        return i;
      }
    }
    return -1;
  }
}
