package omp.agent.flow;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Gives each instruction's result its verifier type, and notes which operands it took. */
final class Typer extends Interpreter<Operand> {
  private static final int[] NONE = {};

  /** ASM's table of result types, told to keep class names. It never looks at the operands. */
  private final BasicInterpreter results =
      new BasicInterpreter(Opcodes.ASM9) {
        @Override
        public @Nullable BasicValue newValue(@Nullable Type type) {
          return type != null && Insns.isReference(type)
              ? new BasicValue(type)
              : super.newValue(type);
        }
      };

  final int[][] operands;
  final BitSet duplicated = new BitSet();

  /** The instruction being executed. */
  int current;

  Typer(int size) {
    super(Opcodes.ASM9);
    operands = new int[size][];
    Arrays.fill(operands, NONE);
  }

  private Operand result(@Nullable BasicValue value) {
    return value == null
        ? Operand.NOTHING
        : new Operand(Operand.verifierType(value.getType()), current);
  }

  @Override
  public Operand newValue(@Nullable Type type) {
    return type == null
        ? Operand.NOTHING
        : new Operand(Operand.verifierType(type), Operand.PARAMETER);
  }

  @Override
  public Operand newOperation(AbstractInsnNode insn) throws AnalyzerException {
    return switch (insn.getOpcode()) {
      case Opcodes.ACONST_NULL -> new Operand(Opcodes.NULL, current);
      case Opcodes.NEW -> new Operand(insn, current);
      default -> result(results.newOperation(insn));
    };
  }

  @Override
  public Operand copyOperation(AbstractInsnNode insn, Operand value) {
    if (Insns.storesLocal(insn)) {
      operands[current] = new int[] {value.producer};
    } else if (!Insns.loadsLocal(insn)) {
      if (value.producer >= 0 && insn.getOpcode() != Opcodes.SWAP) {
        duplicated.set(value.producer);
      }
      return value;
    }
    return new Operand(value.type, current);
  }

  @Override
  public Operand unaryOperation(AbstractInsnNode insn, Operand value) throws AnalyzerException {
    if (insn.getOpcode() != Opcodes.IINC) {
      operands[current] = new int[] {value.producer};
    }
    return result(results.unaryOperation(insn, BasicValue.UNINITIALIZED_VALUE));
  }

  @Override
  public Operand binaryOperation(AbstractInsnNode insn, Operand left, Operand right)
      throws AnalyzerException {
    operands[current] = new int[] {left.producer, right.producer};
    if (insn.getOpcode() != Opcodes.AALOAD) {
      return result(
          results.binaryOperation(
              insn, BasicValue.UNINITIALIZED_VALUE, BasicValue.UNINITIALIZED_VALUE));
    }
    boolean known = left.type instanceof String array && array.startsWith("[");
    return new Operand(
        known
            ? Operand.verifierType(Type.getType(left.type.toString().substring(1)))
            : Opcodes.NULL,
        current);
  }

  @Override
  public Operand ternaryOperation(
      AbstractInsnNode insn, Operand array, Operand index, Operand value) {
    operands[current] = new int[] {array.producer, index.producer, value.producer};
    return Operand.NOTHING;
  }

  @Override
  public Operand naryOperation(AbstractInsnNode insn, List<? extends Operand> values) {
    operands[current] = new int[values.size()];
    for (int i = 0; i < values.size(); i++) {
      operands[current][i] = values.get(i).producer;
    }
    return result(
        results.newValue(
            insn instanceof MultiANewArrayInsnNode array
                ? Type.getType(array.desc)
                : Type.getReturnType(Insns.descriptor(insn))));
  }

  @Override
  public void returnOperation(AbstractInsnNode insn, Operand value, Operand expected) {}

  /** Two classes meet as Object: wherever that would lose something, a hint has named the type. */
  @Override
  public Operand merge(Operand known, Operand arriving) {
    Object type;
    if (known.type.equals(arriving.type) || (known.isReference() && arriving.isNull())) {
      type = known.type;
    } else if (known.isReference() && arriving.isReference()) {
      type = known.isNull() ? arriving.type : Insns.OBJECT.getInternalName();
    } else {
      return known.type.equals(Opcodes.TOP) ? known : Operand.NOTHING;
    }
    int producer = known.producer == arriving.producer ? known.producer : Operand.MERGED;
    return type.equals(known.type) && producer == known.producer
        ? known
        : new Operand(type, producer);
  }
}
