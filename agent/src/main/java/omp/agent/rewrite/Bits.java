package omp.agent.rewrite;

import omp.agent.flow.Insns;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Converts the value on the stack to and from the forms in which the runtime carries it: a
 * primitive as the bits of a long, a reference as an Object.
 */
final class Bits {
  static final Type WORDS = Type.getType("[J");
  static final Type REFS = Type.getType("[Ljava/lang/Object;");

  private Bits() {}

  /** The name of a link method, which has a twin for references. */
  static String named(String method, Type type) {
    return Insns.isReference(type) ? method + "Ref" : method;
  }

  /** The type of the arrays that carry values of the type. */
  static Type carrier(Type type) {
    return Insns.isReference(type) ? REFS : WORDS;
  }

  static void pack(Code code, Type type) {
    switch (type.getSort()) {
      case Type.LONG, Type.ARRAY, Type.OBJECT -> {}
      case Type.DOUBLE -> code.callStatic("java/lang/Double", "doubleToRawLongBits", "(D)J");
      case Type.FLOAT -> {
        code.callStatic("java/lang/Float", "floatToRawIntBits", "(F)I");
        code.op(Opcodes.I2L);
      }
      default -> code.op(Opcodes.I2L);
    }
  }

  static void unpack(Code code, Type type) {
    switch (type.getSort()) {
      case Type.LONG -> {}
      case Type.ARRAY, Type.OBJECT -> code.cast(type);
      case Type.DOUBLE -> code.callStatic("java/lang/Double", "longBitsToDouble", "(J)D");
      case Type.FLOAT -> {
        code.op(Opcodes.L2I);
        code.callStatic("java/lang/Float", "intBitsToFloat", "(I)F");
      }
      default -> code.op(Opcodes.L2I);
    }
  }

  /** Converts a long to an integer type, as a cast does. */
  static void narrow(Code code, Type type) {
    unpack(code, type);
    wrap(code, type);
  }

  /** Converts an int to a smaller type, as a cast does. */
  static void wrap(Code code, Type type) {
    switch (type.getSort()) {
      case Type.BYTE -> code.op(Opcodes.I2B);
      case Type.CHAR -> code.op(Opcodes.I2C);
      case Type.SHORT -> code.op(Opcodes.I2S);
      default -> {}
    }
  }

  static void box(Code code, Type type) {
    if (!Insns.isReference(type)) {
      String box = Insns.boxOf(type);
      code.callStatic(box, "valueOf", "(" + type + ")L" + box + ";");
    }
  }

  static void unbox(Code code, Type type) {
    if (Insns.isReference(type)) {
      code.cast(type);
    } else {
      String box = Insns.boxOf(type);
      code.cast(Type.getObjectType(box));
      code.add(
          new MethodInsnNode(
              Opcodes.INVOKEVIRTUAL, box, type.getClassName() + "Value", "()" + type, false));
    }
  }
}
