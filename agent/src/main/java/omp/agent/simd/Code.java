package omp.agent.simd;

import static org.objectweb.asm.Opcodes.*;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Instructions on their way into a method. */
public final class Code {
  private final InsnList instructions = new InsnList();
  private final MethodNode method;

  /** Starts an empty list, whose fresh locals are taken from the method. */
  public Code(MethodNode method) {
    this.method = method;
  }

  /** Returns the list. */
  public InsnList instructions() {
    return instructions;
  }

  /** Adds any instruction or label. */
  public Code add(AbstractInsnNode instruction) {
    instructions.add(instruction);
    return this;
  }

  /** Adds an instruction that has no operand. */
  public Code op(int opcode) {
    return add(new InsnNode(opcode));
  }

  /** Pushes a constant. */
  public Code push(Object constant) {
    return add(new LdcInsnNode(constant));
  }

  /** Pushes a local. */
  public Code load(char type, int slot) {
    return add(new VarInsnNode(Types.opcode(type, ILOAD), slot));
  }

  /** Pops into a local. */
  public Code store(char type, int slot) {
    return add(new VarInsnNode(Types.opcode(type, ISTORE), slot));
  }

  /** Pops into a fresh local, and returns its slot. */
  public int keep(char type) {
    int slot = method.maxLocals;
    method.maxLocals += Types.size(type);
    store(type, slot);
    return slot;
  }

  /** Adds a jump. */
  public Code jump(int opcode, LabelNode target) {
    return add(new JumpInsnNode(opcode, target));
  }

  /** Calls a static method of a class. */
  public Code callStatic(String owner, String name, String descriptor) {
    return add(new MethodInsnNode(INVOKESTATIC, owner, name, descriptor));
  }

  /** Calls an instance method of a class. */
  public Code call(String owner, String name, String descriptor) {
    return add(new MethodInsnNode(INVOKEVIRTUAL, owner, name, descriptor));
  }

  /** Casts between two of int, long, float and double. */
  public Code convert(char from, char to) {
    int source = Types.LANES.indexOf(from);
    int target = Types.LANES.indexOf(to);
    return from == to ? this : op(I2L + 3 * source + (target > source ? target - 1 : target));
  }

  /** Turns a value into the long bits that the runtime works on. */
  public Code toBits(char type) {
    return switch (type) {
      case 'D' -> callStatic("java/lang/Double", "doubleToRawLongBits", "(D)J");
      case 'F' -> callStatic("java/lang/Float", "floatToRawIntBits", "(F)I").op(I2L);
      default -> convert(type, 'J');
    };
  }

  /** Undoes {@link #toBits}. */
  public Code fromBits(char type) {
    return switch (type) {
      case 'D' -> callStatic("java/lang/Double", "longBitsToDouble", "(J)D");
      case 'F' -> op(L2I).callStatic("java/lang/Float", "intBitsToFloat", "(I)F");
      default -> convert('J', type);
    };
  }

  /** Applies an arithmetic operation to scalars, which all have the one type. */
  public Code apply(Op op, char type) {
    String math = "java/lang/Math";
    return switch (op) {
      case ADD -> op(Types.opcode(type, IADD));
      case SUB -> op(Types.opcode(type, ISUB));
      case MUL -> op(Types.opcode(type, IMUL));
      case DIV -> op(Types.opcode(type, IDIV));
      case NEG -> op(Types.opcode(type, INEG));
      case AND, BOTH -> op(Types.opcode(type, IAND));
      case OR, EITHER -> op(Types.opcode(type, IOR));
      case XOR -> op(Types.opcode(type, IXOR));
      case LSHL -> convert(type, 'I').op(Types.opcode(type, ISHL));
      case ASHR -> convert(type, 'I').op(Types.opcode(type, ISHR));
      case LSHR -> convert(type, 'I').op(Types.opcode(type, IUSHR));
      case ABS -> callStatic(math, "abs", "(T)T".replace('T', type));
      case SQRT -> convert(type, 'D').callStatic(math, "sqrt", "(D)D").convert('D', type);
      case MIN -> callStatic(math, "min", "(TT)T".replace('T', type));
      case MAX -> callStatic(math, "max", "(TT)T".replace('T', type));
      case FMA -> callStatic(math, "fma", "(TTT)T".replace('T', type));
      default -> throw new IllegalArgumentException("not arithmetic: " + op);
    };
  }
}
