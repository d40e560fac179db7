package omp.agent.sharing;

import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.internal.reduce.Operator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Follows a value from its load, through uses of one associative operator, to a store.
 *
 * <pre>
 * s += a - b;   s = a * s * b;   m = Math.max(m, e);   big = big.add(e);   text += e;
 * </pre>
 *
 * Each link must be the only use of the one before, or the running value would show elsewhere.
 */
final class OperatorChain {
  private OperatorChain() {}

  /** The accumulation that starts at the load; its last access is the store, of any location. */
  static @Nullable Accumulation from(MethodFlow flow, int load, Type declared) {
    Operator operator = null;
    Type type = declared;
    boolean mayWrap = false;
    // Only the final cast back to the variable's own type may lose bits.
    boolean narrowed = false;
    int value = load;
    int next = flow.consumer(value);
    for (;
        !Insns.storesLocal(flow.insn(next)) && !Insns.storesHeap(flow.insn(next));
        next = flow.consumer(value)) {
      AbstractInsnNode insn = flow.insn(next);
      boolean first = flow.operand(next, 0) == value;
      if (Reduction.isString(declared) && isBuilderStep(flow, next, value)) {
        operator = Operator.SUM;
        // A constructor has no result: the chain goes on from the first append to its builder.
        boolean constructs = insn instanceof MethodInsnNode call && call.name.equals("<init>");
        value = constructs ? nextUseOfBuilder(flow, flow.operand(next, 0), next) : next;
        continue;
      } else if (keepsMeaning(insn)) {
        boolean narrows =
            insn.getOpcode() == Opcodes.L2I
                || insn.getOpcode() == Opcodes.D2F
                || Insns.narrowsTo(insn) != null;
        if (narrowed && Insns.converts(insn) && !narrows) {
          return null;
        }
        narrowed |= narrows;
        mayWrap |=
            Insns.converts(insn)
                && insn.getOpcode() != Opcodes.F2D
                && insn.getOpcode() != Opcodes.D2F;
        Type narrow = Insns.narrowsTo(insn);
        type = narrow != null && !Insns.isReference(type) ? narrow : type;
      } else {
        Operator link = operatorOf(insn, first, flow.operand(next, 2) == value);
        if (link == null || narrowed || (operator != null && link != operator)) {
          return null;
        }
        operator = link;
      }
      value = next;
    }
    // Wrapping round keeps sums, products and bits, but not order.
    boolean ordered = operator == Operator.MIN || operator == Operator.MAX;
    return operator == null || flow.stored(next) != value || (ordered && mayWrap)
        ? null
        : new Accumulation(operator, type, load, next);
  }

  /** Boxing, and conversions among integers or among floating types. */
  private static boolean keepsMeaning(AbstractInsnNode insn) {
    return switch (insn.getOpcode()) {
      case Opcodes.I2L,
          Opcodes.L2I,
          Opcodes.I2B,
          Opcodes.I2C,
          Opcodes.I2S,
          Opcodes.F2D,
          Opcodes.D2F ->
          true;
      default -> Insns.boxes(insn) != null || Insns.unboxes(insn);
    };
  }

  private static @Nullable Operator operatorOf(
      AbstractInsnNode insn, boolean first, boolean third) {
    if (insn instanceof InvokeDynamicInsnNode indy) {
      boolean appends =
          indy.name.equals("makeConcat")
              || (indy.name.equals("makeConcatWithConstants")
                  && indy.bsmArgs[0].toString().startsWith("\u0001"));
      return first && appends ? Operator.SUM : null;
    } else if (insn instanceof MethodInsnNode call) {
      boolean big =
          Reduction.isBig(Type.getObjectType(call.owner)) && Type.getArgumentCount(call.desc) == 1;
      return !big && !Insns.callsMath(call)
          ? null
          : switch (call.name) {
            case "add", "sum" -> Operator.SUM;
            case "subtract" -> first ? Operator.SUM : null;
            case "fma" -> third ? Operator.SUM : null;
            case "multiply" -> Operator.PRODUCT;
            case "min" -> Operator.MIN;
            case "max" -> Operator.MAX;
            default -> null;
          };
    }
    return switch (insn.getOpcode()) {
      case Opcodes.IADD, Opcodes.LADD, Opcodes.FADD, Opcodes.DADD -> Operator.SUM;
      case Opcodes.ISUB, Opcodes.LSUB, Opcodes.FSUB, Opcodes.DSUB -> first ? Operator.SUM : null;
      case Opcodes.IMUL, Opcodes.LMUL, Opcodes.FMUL, Opcodes.DMUL -> Operator.PRODUCT;
      case Opcodes.IAND, Opcodes.LAND -> Operator.BIT_AND;
      case Opcodes.IOR, Opcodes.LOR -> Operator.BIT_OR;
      case Opcodes.IXOR, Opcodes.LXOR -> Operator.BIT_XOR;
      default -> null;
    };
  }

  /** Whether the call keeps the value at the front of a string that a StringBuilder makes. */
  private static boolean isBuilderStep(MethodFlow flow, int index, int value) {
    if (!(flow.insn(index) instanceof MethodInsnNode call)) {
      return false;
    } else if (call.owner.equals("java/lang/String")) {
      return call.name.equals("valueOf")
          || (call.name.equals("concat") && flow.operand(index, 0) == value);
    } else if (!call.owner.equals("java/lang/StringBuilder")) {
      return false;
    }
    int builder = flow.operand(index, 0);
    boolean startsEmpty =
        flow.opcode(builder) == Opcodes.NEW
            && flow.insn(builder + 2) instanceof MethodInsnNode init
            && init.desc.equals("()V");
    return call.name.equals("<init>")
        || (call.name.equals("append") && (builder == value || startsEmpty))
        || (call.name.equals("toString") && builder == value);
  }

  private static int nextUseOfBuilder(MethodFlow flow, int builder, int constructor) {
    for (int i = constructor + 1; i < flow.graph.size(); i++) {
      if (flow.operand(i, 0) == builder) {
        return flow.insn(i) instanceof MethodInsnNode call && call.name.equals("append") ? i : -1;
      }
    }
    return -1;
  }
}
