package omp.agent.simd;

import omp.internal.reduce.Operator;
import omp.internal.reduce.Operators;
import org.objectweb.asm.Type;

/** The types of values, written as the letters of descriptors. */
public final class Types {
  /** The types that a lane can have, in the order in which the JVM's opcodes list them. */
  static final String LANES = "IJFD";

  static final char REFERENCE = 'L';

  private Types() {}

  /** Returns whether the type is float or double. */
  public static boolean floating(char type) {
    return type == 'F' || type == 'D';
  }

  /** Returns the number of slots that a value takes. */
  public static int size(char type) {
    return type == 'J' || type == 'D' ? 2 : 1;
  }

  /** Returns this type's variant of an opcode for ints. */
  public static int opcode(char type, int intOpcode) {
    return Type.getType(type == REFERENCE ? "Ljava/lang/Object;" : String.valueOf(type))
        .getOpcode(intOpcode);
  }

  /** Returns the identity of an operator, boxed as {@code ldc} takes it. */
  public static Number identity(Operator operator, char type) {
    long bits = Operators.identity(Operators.code(operator, type));
    return switch (type) {
      case 'D' -> Double.valueOf(Double.longBitsToDouble(bits));
      case 'F' -> Float.valueOf(Float.intBitsToFloat((int) bits));
      case 'J' -> Long.valueOf(bits);
      default -> Integer.valueOf((int) bits);
    };
  }

  /** Returns the type that a value with this descriptor has on the operand stack. */
  static char onStack(String descriptor) {
    char first = descriptor.charAt(0);
    if (first == '[' || first == REFERENCE) {
      return REFERENCE;
    }
    return LANES.indexOf(first) >= 0 ? first : 'I';
  }
}
