package omp.agent.simd;

import static org.objectweb.asm.Opcodes.*;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Gives the expression for each instruction that neither jumps nor touches an array element. */
final class Evaluator extends Interpreter<Expr> {
  /** The result types of the conversions from {@code i2l} to {@code i2s}. */
  private static final String CONVERTED = "JFDIFDIJDIJFIII";

  /** The methods of Math that never throw and depend on their arguments alone. */
  private static final Set<String> PURE =
      Set.of(
          "abs", "min", "max", "sqrt", "fma", "pow", "exp", "log", "log10", "sin", "cos", "tan",
          "cbrt", "hypot", "floor", "ceil", "rint", "signum");

  private final Exprs exprs;
  private final SimdLoop loop;

  Evaluator(Exprs exprs, SimdLoop loop) {
    super(ASM9);
    this.exprs = exprs;
    this.loop = loop;
  }

  @Override
  public Expr newValue(@Nullable Type type) {
    return exprs.carried;
  }

  @Override
  public Expr newOperation(AbstractInsnNode insn) {
    int opcode = insn.getOpcode();
    if (insn instanceof FieldInsnNode field) {
      return field(field, List.of());
    } else if (insn instanceof IntInsnNode push) {
      return exprs.constant('I', push.operand);
    } else if (insn instanceof LdcInsnNode ldc && ldc.cst instanceof Number number) {
      char type = number instanceof Long ? 'J' : number.getClass().getSimpleName().charAt(0);
      return exprs.constant(type, number);
    } else if (opcode >= ICONST_M1 && opcode <= ICONST_5) {
      return exprs.constant('I', opcode - ICONST_0);
    } else if (opcode >= LCONST_0 && opcode <= LCONST_1) {
      return exprs.constant('J', (long) opcode - LCONST_0);
    } else if (opcode >= FCONST_0 && opcode <= FCONST_2) {
      return exprs.constant('F', (float) opcode - FCONST_0);
    } else if (opcode >= DCONST_0 && opcode <= DCONST_1) {
      return exprs.constant('D', (double) opcode - DCONST_0);
    }
    throw objects();
  }

  @Override
  public Expr copyOperation(AbstractInsnNode insn, Expr value) {
    if (value == exprs.carried) {
      throw new NotVectorisable("it reads a variable that an earlier iteration may have written");
    }
    return value;
  }

  @Override
  public Expr unaryOperation(AbstractInsnNode insn, Expr value) {
    int opcode = insn.getOpcode();
    if (insn instanceof IincInsnNode increment) {
      return exprs.of(Op.ADD, 'I', copyOperation(insn, value), exprs.constant('I', increment.incr));
    } else if (opcode == GETFIELD) {
      return field((FieldInsnNode) insn, List.of(value));
    } else if (opcode == ARRAYLENGTH) {
      return exprs.invariant('I', insn, "", List.of(value));
    } else if (opcode >= INEG && opcode <= DNEG) {
      return arithmetic(insn, Op.NEG, value.type, List.of(value));
    } else if (opcode >= I2L && opcode <= I2S) {
      if (opcode >= I2B && !value.invariant()) {
        throw narrow();
      }
      if (opcode == D2F && value.op == Op.SQRT && isWidenedFloat(value.operand(0))) {
        // Rounding a square root twice gives the same float, and float lanes are twice as many.
        return exprs.of(Op.SQRT, 'F', value.operand(0).operand(0));
      }
      return arithmetic(insn, Op.CONVERT, CONVERTED.charAt(opcode - I2L), List.of(value));
    }
    throw opcode == PUTSTATIC ? writesField() : objects();
  }

  @Override
  public Expr binaryOperation(AbstractInsnNode insn, Expr left, Expr right) {
    int opcode = insn.getOpcode();
    if (opcode == PUTFIELD) {
      throw writesField();
    } else if (opcode >= LCMP && opcode <= DCMPG) {
      return exprs.order(insn, left, right);
    } else if (left.invariant() && right.invariant()) {
      return exprs.invariant(left.type, insn, "", List.of(left, right));
    }
    Op op =
        switch (opcode) {
          case IADD, LADD, FADD, DADD -> Op.ADD;
          case ISUB, LSUB, FSUB, DSUB -> Op.SUB;
          case IMUL, LMUL, FMUL, DMUL -> Op.MUL;
          case FDIV, DDIV -> Op.DIV;
          case ISHL, LSHL -> Op.LSHL;
          case ISHR, LSHR -> Op.ASHR;
          case IUSHR, LUSHR -> Op.LSHR;
          case IAND, LAND -> Op.AND;
          case IOR, LOR -> Op.OR;
          case IXOR, LXOR -> Op.XOR;
          default -> throw new NotVectorisable("there is no vector remainder or integer division");
        };
    // A long is shifted by an int, but the lanes of one operation have one type.
    Expr widened = right.type == left.type ? right : exprs.of(Op.CONVERT, left.type, right);
    return exprs.of(op, left.type, left, widened);
  }

  @Override
  public Expr naryOperation(AbstractInsnNode insn, List<? extends Expr> values) {
    if (!(insn instanceof MethodInsnNode call)) {
      throw objects();
    }
    List<Expr> arguments = List.copyOf(values);
    if (call.owner.equals("java/lang/Math") && PURE.contains(call.name)) {
      char type = arguments.get(0).type;
      if (allInvariant(arguments)) {
        return exprs.invariant(type, call, call.name, arguments);
      }
      Op op =
          switch (call.name) {
            case "abs" -> Op.ABS;
            case "min" -> Op.MIN;
            case "max" -> Op.MAX;
            case "sqrt" -> Op.SQRT;
            case "fma" -> Op.FMA;
            default -> null;
          };
      if (op != null) {
        return exprs.of(op, type, arguments.toArray(new Expr[0]));
      }
      if (call.name.equals("pow") && arguments.get(1) == exprs.constant('D', 2.0)) {
        return exprs.of(Op.MUL, type, arguments.get(0), arguments.get(0));
      }
    }
    String owner = call.owner.substring(call.owner.lastIndexOf('/') + 1);
    throw new NotVectorisable("it calls " + owner + "." + call.name);
  }

  @Override
  public Expr ternaryOperation(AbstractInsnNode insn, Expr array, Expr index, Expr value) {
    throw insn.getOpcode() == AASTORE ? objects() : narrow();
  }

  @Override
  public void returnOperation(AbstractInsnNode insn, Expr value, Expr expected) {
    throw new IllegalStateException("a loop body does not return");
  }

  @Override
  public Expr merge(Expr first, Expr second) {
    throw new IllegalStateException("paths are merged by Path, which knows their masks");
  }

  private Expr arithmetic(AbstractInsnNode insn, Op op, char type, List<Expr> operands) {
    return allInvariant(operands)
        ? exprs.invariant(type, insn, "", operands)
        : exprs.of(op, type, operands.toArray(new Expr[0]));
  }

  /** A body that has a kernel calls nothing and writes no field, so a plain field is invariant. */
  private Expr field(FieldInsnNode field, List<Expr> receiver) {
    if (!loop.plainField().test(field)) {
      throw new NotVectorisable("it reads the field " + field.name + ", which may be volatile");
    }
    return exprs.invariant(
        Types.onStack(field.desc), field, List.of(field.owner, field.name), receiver);
  }

  private static boolean isWidenedFloat(Expr value) {
    return value.op == Op.CONVERT && value.operand(0).type == 'F';
  }

  private static boolean allInvariant(List<Expr> operands) {
    for (Expr operand : operands) {
      if (!operand.invariant()) {
        return false;
      }
    }
    return true;
  }

  static NotVectorisable objects() {
    return new NotVectorisable("it works on objects");
  }

  static NotVectorisable narrow() {
    return new NotVectorisable("it works on boolean, byte, char or short values");
  }

  private static NotVectorisable writesField() {
    return new NotVectorisable("it writes a field");
  }
}
