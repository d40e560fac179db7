package omp.internal.reduce;

import org.jspecify.annotations.Nullable;

/** Converts between boxed primitives and the bits that {@link Operators} works on. */
public final class Boxes {
  /** What {@link #typeOf} gives for anything but a box. */
  static final int NONE = -1;

  /** In the order of the types of {@link Operators}. */
  private static final Class<?>[] CLASSES = {
    Boolean.class,
    Byte.class,
    Character.class,
    Short.class,
    Integer.class,
    Long.class,
    Float.class,
    Double.class
  };

  private Boxes() {}

  static int typeOf(@Nullable Object value) {
    int type = CLASSES.length - 1;
    while (type != NONE && !CLASSES[type].isInstance(value)) {
      type--;
    }
    return type;
  }

  public static boolean isBox(@Nullable Object value) {
    return typeOf(value) != NONE;
  }

  /** Returns 0 for anything but a box. */
  public static long bits(@Nullable Object value) {
    if (value instanceof Double number) {
      return Double.doubleToRawLongBits(number);
    } else if (value instanceof Float number) {
      return Float.floatToRawIntBits(number);
    } else if (value instanceof Character character) {
      return character;
    } else if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    return value instanceof Number number && isBox(number) ? number.longValue() : 0;
  }

  static Object box(int type, long bits) {
    return switch (type) {
      case Operators.BOOLEAN -> bits != 0;
      case Operators.BYTE -> (byte) bits;
      case Operators.CHAR -> (char) bits;
      case Operators.SHORT -> (short) bits;
      case Operators.INT -> (int) bits;
      case Operators.LONG -> bits;
      case Operators.FLOAT -> Float.intBitsToFloat((int) bits);
      default -> Double.longBitsToDouble(bits);
    };
  }
}
