package omp.agent.flow;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.analysis.Value;

/** What a local or a stack entry holds at one point: its verifier type, and where it came from. */
public final class Operand implements Value {
  /** The producer of a value that arrives along several paths, or as a caught exception. */
  public static final int MERGED = -1;

  /** The producer of a parameter's value. */
  public static final int PARAMETER = -2;

  static final Operand NOTHING = new Operand(Opcodes.TOP, MERGED);

  /**
   * As in ASM's frames: an {@code Opcodes} constant or an internal name. An object whose
   * constructor has not run has its {@code new} instruction instead.
   */
  public final Object type;

  /** The instruction that pushed the value; for a local, the one that stored it. */
  public final int producer;

  Operand(Object type, int producer) {
    this.type = type;
    this.producer = producer;
  }

  /** The verifier's name for a type. */
  public static Object verifierType(Type type) {
    return switch (type.getSort()) {
      case Type.ARRAY, Type.OBJECT -> type.getInternalName();
      case Type.LONG -> Opcodes.LONG;
      case Type.FLOAT -> Opcodes.FLOAT;
      case Type.DOUBLE -> Opcodes.DOUBLE;
      default -> Opcodes.INTEGER;
    };
  }

  /** Whether it is an initialised reference or null. */
  public boolean isReference() {
    return type instanceof String || isNull();
  }

  /** Whether the verifier knows it to be null. */
  public boolean isNull() {
    return type.equals(Opcodes.NULL);
  }

  /** The type as ASM's {@code Type}; Object for null, and void for nothing. */
  public Type asType() {
    if (type instanceof String name) {
      return Type.getObjectType(name);
    } else if (type.equals(Opcodes.TOP)) {
      return Type.VOID_TYPE;
    } else if (type.equals(Opcodes.INTEGER)) {
      return Type.INT_TYPE;
    } else if (type.equals(Opcodes.FLOAT)) {
      return Type.FLOAT_TYPE;
    } else if (type.equals(Opcodes.LONG)) {
      return Type.LONG_TYPE;
    }
    return type.equals(Opcodes.DOUBLE) ? Type.DOUBLE_TYPE : Insns.OBJECT;
  }

  @Override
  public int getSize() {
    return type.equals(Opcodes.LONG) || type.equals(Opcodes.DOUBLE) ? 2 : 1;
  }
}
