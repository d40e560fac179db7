package omp.internal.reduce;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A built-in operator on strings, boxes, big numbers and arrays, told apart by the values
 * themselves.
 */
public final class BuiltIn implements Reducer {
  private static final BuiltIn[] ALL = new BuiltIn[Operators.MAX + 1];

  static {
    for (int i = 0; i < ALL.length; i++) {
      ALL[i] = new BuiltIn(i);
    }
  }

  private final int ordinal;

  private BuiltIn(int ordinal) {
    this.ordinal = ordinal;
  }

  /** Returns the reducer for the ordinal of an {@link Operator}. */
  public static Reducer of(int ordinal) {
    return ALL[ordinal];
  }

  @Override
  public @Nullable Object identity(@Nullable Object outer) {
    if (outer == null || outer instanceof String) {
      // Only a string can be appended to while it is null.
      return "";
    } else if (outer.getClass().isArray()) {
      return Elements.identity(ordinal, outer);
    }
    int type = Boxes.typeOf(outer);
    if (type != Boxes.NONE) {
      return Boxes.box(type, Operators.identity(Operators.code(ordinal, type)));
    }
    boolean whole = outer instanceof BigInteger;
    return switch (ordinal) {
      case Operators.SUM -> whole ? BigInteger.ZERO : zeroLike((BigDecimal) outer);
      case Operators.PRODUCT -> whole ? BigInteger.ONE : BigDecimal.ONE;
      // To min and max it makes no difference how often the outer value takes part.
      default -> outer;
    };
  }

  /** A sum has the largest scale of its terms, so the identity must not raise it. */
  private static BigDecimal zeroLike(BigDecimal outer) {
    return BigDecimal.valueOf(0, outer.scale());
  }

  @Override
  public @Nullable Object combine(@Nullable Object earlier, @Nullable Object later) {
    if (later instanceof String text) {
      return text.isEmpty() ? earlier : earlier + text;
    } else if (earlier instanceof BigInteger a && later instanceof BigInteger b) {
      return combine(a, b);
    } else if (earlier instanceof BigDecimal a && later instanceof BigDecimal b) {
      return combine(a, b);
    }
    int type = Boxes.typeOf(earlier);
    if (type != Boxes.NONE) {
      return Boxes.box(
          type,
          Operators.combine(Operators.code(ordinal, type), Boxes.bits(earlier), Boxes.bits(later)));
    }
    Elements.combine(ordinal, earlier, later);
    return earlier;
  }

  private BigInteger combine(BigInteger a, BigInteger b) {
    return switch (ordinal) {
      case Operators.SUM -> a.add(b);
      case Operators.PRODUCT -> a.multiply(b);
      case Operators.MIN -> a.min(b);
      default -> a.max(b);
    };
  }

  private BigDecimal combine(BigDecimal a, BigDecimal b) {
    return switch (ordinal) {
      case Operators.SUM -> a.add(b);
      case Operators.PRODUCT -> a.multiply(b);
      case Operators.MIN -> a.min(b);
      default -> a.max(b);
    };
  }
}
