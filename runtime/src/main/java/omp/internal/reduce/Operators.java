package omp.internal.reduce;

/**
 * Reduction operators on primitives that travel as long bits: byte, short and int sign-extended,
 * char and boolean zero-extended, float as its int bits, and double as its long bits. An operator
 * code is {@code ordinal << 3 | type}.
 */
public final class Operators {
  private static final String DESCRIPTORS = "ZBCSIJFD";
  static final int BOOLEAN = 0;
  static final int BYTE = 1;
  static final int CHAR = 2;
  static final int SHORT = 3;
  static final int INT = 4;
  static final int LONG = 5;
  static final int FLOAT = 6;
  static final int DOUBLE = 7;

  // The ordinals of Operator, as constants so that a switch on a constant code folds away.
  static final int SUM = 0;
  static final int PRODUCT = 1;
  static final int BIT_AND = 2;
  static final int BIT_OR = 3;
  static final int BIT_XOR = 4;
  static final int AND = 5;
  static final int OR = 6;
  static final int MIN = 7;
  static final int MAX = 8;

  private Operators() {}

  /** Returns the code of an operator on the type with this descriptor, one of ZBCSIJFD. */
  public static int code(Operator operator, char descriptor) {
    int type = DESCRIPTORS.indexOf(descriptor);
    if (type < 0) {
      throw new IllegalArgumentException("not a primitive type: " + descriptor);
    }
    return code(operator.ordinal(), type);
  }

  static int code(int ordinal, int type) {
    return ordinal << 3 | type;
  }

  /** Returns the bits of the value that the operator leaves every other value unchanged with. */
  public static long identity(int operator) {
    int type = operator & 7;
    int ordinal = operator >> 3;
    if (type >= FLOAT) {
      double identity =
          switch (ordinal) {
            case SUM -> -0.0;
            case PRODUCT -> 1.0;
            case MIN -> Double.POSITIVE_INFINITY;
            default -> Double.NEGATIVE_INFINITY;
          };
      return bits(identity, type);
    }
    return switch (ordinal) {
      case PRODUCT, AND -> 1;
      case BIT_AND -> narrow(-1, type);
      case MIN -> largest(type);
      case MAX -> narrow(~largest(type), type);
      default -> 0;
    };
  }

  /** Returns {@code a operator b}. */
  public static long combine(int operator, long a, long b) {
    int type = operator & 7;
    return type >= FLOAT
        ? bits(floating(operator >> 3, value(a, type), value(b, type)), type)
        : narrow(integral(operator >> 3, a, b), type);
  }

  static long integral(int ordinal, long a, long b) {
    return switch (ordinal) {
      case SUM -> a + b;
      case PRODUCT -> a * b;
      case BIT_AND, AND -> a & b;
      case BIT_OR, OR -> a | b;
      case BIT_XOR -> a ^ b;
      case MIN -> Math.min(a, b);
      default -> Math.max(a, b);
    };
  }

  /** Serves floats too: a double holds over twice their digits, so rounding twice is harmless. */
  public static double floating(int ordinal, double a, double b) {
    return switch (ordinal) {
      case SUM -> a + b;
      case PRODUCT -> a * b;
      case MIN -> Math.min(a, b);
      default -> Math.max(a, b);
    };
  }

  private static double value(long bits, int type) {
    return type == FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  private static long bits(double value, int type) {
    return type == FLOAT
        ? Float.floatToRawIntBits((float) value)
        : Double.doubleToRawLongBits(value);
  }

  private static long narrow(long value, int type) {
    return switch (type) {
      case BOOLEAN -> value & 1;
      case BYTE -> (byte) value;
      case CHAR -> (char) value;
      case SHORT -> (short) value;
      case INT -> (int) value;
      default -> value;
    };
  }

  private static long largest(int type) {
    return switch (type) {
      case BOOLEAN -> 1;
      case BYTE -> Byte.MAX_VALUE;
      case CHAR -> Character.MAX_VALUE;
      case SHORT -> Short.MAX_VALUE;
      case INT -> Integer.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }
}
