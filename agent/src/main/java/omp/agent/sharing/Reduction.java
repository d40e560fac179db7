package omp.agent.sharing;

import omp.agent.flow.Insns;
import omp.agent.scan.ClauseCall;
import omp.internal.reduce.Operator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** How the private copies of a variable are combined. */
public final class Reduction {
  /** In the order of {@link Operator}. */
  private static final String[] METHODS = {
    "sum", "product", "bitAnd", "bitOr", "bitXor", "and", "or", "min", "max"
  };

  private static final String[] SYMBOLS = {"+", "*", "&", "|", "^", "&&", "||", "min", "max"};

  /** Means nothing if the reduction is declared. */
  public final Operator operator;

  /** The clause with the user's identity and combiner, or null for a built-in operator. */
  public final @Nullable ClauseCall declared;

  Reduction(Operator operator) {
    this(operator, null);
  }

  private Reduction(Operator operator, @Nullable ClauseCall declared) {
    this.operator = operator;
    this.declared = declared;
  }

  static Reduction of(ClauseCall clause) {
    for (Operator operator : Operator.values()) {
      if (METHODS[operator.ordinal()].equals(clause.method)) {
        return new Reduction(operator);
      }
    }
    return new Reduction(Operator.SUM, clause);
  }

  /** The operator as a pragma spells it. */
  public String symbol() {
    return declared != null ? "declared" : SYMBOLS[operator.ordinal()];
  }

  /** The type of the numbers that a variable holds, through arrays and boxes. */
  static Type elementOf(Type type) {
    if (type.getSort() == Type.ARRAY) {
      return type.getElementType();
    }
    Type primitive =
        type.getSort() == Type.OBJECT ? Insns.primitiveOf(type.getInternalName()) : null;
    return primitive != null ? primitive : type;
  }

  static boolean isFloating(Type type) {
    return type.getSort() == Type.FLOAT || type.getSort() == Type.DOUBLE;
  }

  static boolean isString(Type type) {
    return type.getDescriptor().equals("Ljava/lang/String;");
  }

  static boolean isBig(Type type) {
    return type.getDescriptor().equals("Ljava/math/BigInteger;")
        || type.getDescriptor().equals("Ljava/math/BigDecimal;");
  }

  /** Whether the runtime can apply it to a variable of the type. */
  boolean suits(Type type) {
    if (declared != null) {
      return true;
    }
    Type element = elementOf(type);
    boolean logical = element.getSort() == Type.BOOLEAN;
    boolean number = !logical && !Insns.isReference(element);
    return switch (operator) {
      case SUM -> number || isBig(type) || isString(type);
      case PRODUCT, MIN, MAX -> number || isBig(type);
      case BIT_AND, BIT_OR, BIT_XOR -> logical || (number && !isFloating(element));
      case AND, OR -> logical;
    };
  }
}
