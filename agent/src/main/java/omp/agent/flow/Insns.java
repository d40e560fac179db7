package omp.agent.flow;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Questions about one instruction. */
public final class Insns {
  public static final Type OBJECT = Type.getObjectType("java/lang/Object");

  /** The primitive descriptors, in the order of {@link #BOXES}. */
  private static final String PRIMITIVES = "ZBCSIJFD";

  private static final String[] BOXES = {
    "java/lang/Boolean", "java/lang/Byte", "java/lang/Character", "java/lang/Short",
    "java/lang/Integer", "java/lang/Long", "java/lang/Float", "java/lang/Double"
  };

  private Insns() {}

  private static boolean within(AbstractInsnNode insn, int first, int last) {
    return insn.getOpcode() >= first && insn.getOpcode() <= last;
  }

  public static boolean loadsLocal(AbstractInsnNode insn) {
    return within(insn, Opcodes.ILOAD, Opcodes.ALOAD);
  }

  public static boolean storesLocal(AbstractInsnNode insn) {
    return within(insn, Opcodes.ISTORE, Opcodes.ASTORE) || insn.getOpcode() == Opcodes.IINC;
  }

  public static boolean loadsElement(AbstractInsnNode insn) {
    return within(insn, Opcodes.IALOAD, Opcodes.SALOAD);
  }

  public static boolean storesElement(AbstractInsnNode insn) {
    return within(insn, Opcodes.IASTORE, Opcodes.SASTORE);
  }

  public static boolean loadsField(AbstractInsnNode insn) {
    return insn.getOpcode() == Opcodes.GETFIELD || insn.getOpcode() == Opcodes.GETSTATIC;
  }

  public static boolean storesField(AbstractInsnNode insn) {
    return insn.getOpcode() == Opcodes.PUTFIELD || insn.getOpcode() == Opcodes.PUTSTATIC;
  }

  public static boolean isStatic(FieldInsnNode access) {
    return access.getOpcode() <= Opcodes.PUTSTATIC;
  }

  public static boolean loadsHeap(AbstractInsnNode insn) {
    return loadsElement(insn) || loadsField(insn);
  }

  public static boolean storesHeap(AbstractInsnNode insn) {
    return storesElement(insn) || storesField(insn);
  }

  /** Whether it reads a local or a field. */
  public static boolean readsVariable(AbstractInsnNode insn) {
    return loadsLocal(insn) || loadsField(insn) || insn.getOpcode() == Opcodes.IINC;
  }

  /** Whether it writes a local or a field. */
  public static boolean writesVariable(AbstractInsnNode insn) {
    return storesLocal(insn) || storesField(insn);
  }

  public static boolean calls(AbstractInsnNode insn) {
    return within(insn, Opcodes.INVOKEVIRTUAL, Opcodes.INVOKEDYNAMIC);
  }

  /** The descriptor of a call. */
  public static String descriptor(AbstractInsnNode call) {
    return call instanceof MethodInsnNode method
        ? method.desc
        : ((InvokeDynamicInsnNode) call).desc;
  }

  public static boolean returns(AbstractInsnNode insn) {
    return within(insn, Opcodes.IRETURN, Opcodes.RETURN);
  }

  public static boolean isConditionalJump(AbstractInsnNode insn) {
    return within(insn, Opcodes.IFEQ, Opcodes.IF_ACMPNE)
        || within(insn, Opcodes.IFNULL, Opcodes.IFNONNULL);
  }

  public static boolean fallsThrough(AbstractInsnNode insn) {
    return !within(insn, Opcodes.GOTO, Opcodes.RETURN) && insn.getOpcode() != Opcodes.ATHROW;
  }

  /** Whether it is a primitive conversion. */
  public static boolean converts(AbstractInsnNode insn) {
    return within(insn, Opcodes.I2L, Opcodes.I2S);
  }

  /** Whether it computes a primitive from its operands alone. */
  public static boolean isArithmetic(AbstractInsnNode insn) {
    return within(insn, Opcodes.IADD, Opcodes.DCMPG) && insn.getOpcode() != Opcodes.IINC;
  }

  /** Whether it calls a static function of {@code Math} or a box class, on primitives alone. */
  public static boolean callsMath(AbstractInsnNode insn) {
    return insn instanceof MethodInsnNode call
        && call.getOpcode() == Opcodes.INVOKESTATIC
        && (call.owner.equals("java/lang/Math")
            || call.owner.equals("java/lang/StrictMath")
            || primitiveOf(call.owner) != null)
        && call.desc.indexOf('L') < 0
        && !call.name.equals("random");
  }

  /** The type that it boxes, or null if it is no boxing call. */
  public static @Nullable Type boxes(AbstractInsnNode insn) {
    if (insn instanceof MethodInsnNode call && call.name.equals("valueOf")) {
      Type primitive = primitiveOf(call.owner);
      return primitive != null && call.desc.startsWith("(" + primitive + ")") ? primitive : null;
    }
    return null;
  }

  public static boolean unboxes(AbstractInsnNode insn) {
    if (insn instanceof MethodInsnNode call) {
      Type primitive = primitiveOf(call.owner);
      return primitive != null && call.name.equals(primitive.getClassName() + "Value");
    }
    return false;
  }

  /** The primitive type of a box class, or null for any other class. */
  public static @Nullable Type primitiveOf(String internalName) {
    for (int i = 0; i < BOXES.length; i++) {
      if (BOXES[i].equals(internalName)) {
        return Type.getType(PRIMITIVES.substring(i, i + 1));
      }
    }
    return null;
  }

  /** The internal name of a primitive type's box class. */
  public static String boxOf(Type primitive) {
    return BOXES[PRIMITIVES.indexOf(primitive.getDescriptor())];
  }

  public static boolean isReference(Type type) {
    return type.getSort() >= Type.ARRAY;
  }

  /** The type as the operand stack sees it: int, long, float, double or Object. */
  public static Type stackType(Type type) {
    return isReference(type) ? OBJECT : type.getSort() < Type.INT ? Type.INT_TYPE : type;
  }

  /** The stack type of the n-th of a family of opcodes ordered int, long, float, double, Object. */
  public static Type typeInFamily(int n) {
    return switch (n) {
      case 1 -> Type.LONG_TYPE;
      case 2 -> Type.FLOAT_TYPE;
      case 3 -> Type.DOUBLE_TYPE;
      case 4 -> OBJECT;
      default -> Type.INT_TYPE;
    };
  }

  /** The type that it narrows an int to, or null. */
  public static @Nullable Type narrowsTo(AbstractInsnNode insn) {
    return switch (insn.getOpcode()) {
      case Opcodes.I2B -> Type.BYTE_TYPE;
      case Opcodes.I2C -> Type.CHAR_TYPE;
      case Opcodes.I2S -> Type.SHORT_TYPE;
      default -> null;
    };
  }

  /** The number or string that it pushes, or null. */
  public static @Nullable Object constant(AbstractInsnNode insn) {
    int opcode = insn.getOpcode();
    if (within(insn, Opcodes.ICONST_M1, Opcodes.ICONST_5)) {
      return opcode - Opcodes.ICONST_0;
    } else if (within(insn, Opcodes.LCONST_0, Opcodes.LCONST_1)) {
      return (long) (opcode - Opcodes.LCONST_0);
    } else if (within(insn, Opcodes.FCONST_0, Opcodes.FCONST_2)) {
      return (float) (opcode - Opcodes.FCONST_0);
    } else if (within(insn, Opcodes.DCONST_0, Opcodes.DCONST_1)) {
      return (double) (opcode - Opcodes.DCONST_0);
    } else if (within(insn, Opcodes.BIPUSH, Opcodes.SIPUSH)) {
      return ((IntInsnNode) insn).operand;
    }
    return insn instanceof LdcInsnNode ldc
            && (ldc.cst instanceof Number || ldc.cst instanceof String)
        ? ldc.cst
        : null;
  }
}
