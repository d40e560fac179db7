package omp.agent.sharing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An immutable polynomial with integer coefficients over named symbols. */
final class Polynomial {
  static final Polynomial ZERO = new Polynomial();

  /** Each product of symbols, sorted, with its coefficient, which is never 0. */
  private final Map<List<String>, Long> terms = new HashMap<>();

  private Polynomial() {}

  static Polynomial constant(long value) {
    return new Polynomial().accumulate(List.of(), value);
  }

  static Polynomial symbol(String name) {
    return new Polynomial().accumulate(List.of(name), 1);
  }

  private Polynomial accumulate(List<String> product, long coefficient) {
    long sum = terms.getOrDefault(product, 0L) + coefficient;
    if (sum == 0) {
      terms.remove(product);
    } else {
      terms.put(product, sum);
    }
    return this;
  }

  /** This plus a multiple of the other. */
  Polynomial plus(Polynomial other, long factor) {
    Polynomial sum = new Polynomial();
    sum.terms.putAll(terms);
    for (Map.Entry<List<String>, Long> term : other.terms.entrySet()) {
      sum.accumulate(term.getKey(), term.getValue() * factor);
    }
    return sum;
  }

  Polynomial times(Polynomial other) {
    Polynomial product = new Polynomial();
    for (Map.Entry<List<String>, Long> left : terms.entrySet()) {
      for (Map.Entry<List<String>, Long> right : other.terms.entrySet()) {
        List<String> symbols = new ArrayList<>(left.getKey());
        symbols.addAll(right.getKey());
        Collections.sort(symbols);
        product.accumulate(symbols, left.getValue() * right.getValue());
      }
    }
    return product;
  }

  Map<List<String>, Long> terms() {
    return Collections.unmodifiableMap(terms);
  }

  int size() {
    return terms.size();
  }

  /** Whether some symbol starts with the text. */
  boolean mentions(String prefix) {
    return !symbols(prefix).isEmpty();
  }

  /** The symbols that start with the text. */
  List<String> symbols(String prefix) {
    List<String> found = new ArrayList<>();
    for (List<String> product : terms.keySet()) {
      for (String symbol : product) {
        if (symbol.startsWith(prefix)) {
          found.add(symbol);
        }
      }
    }
    return found;
  }

  /** The sum of the terms that have the symbol, each divided by it. */
  Polynomial coefficientOf(String symbol) {
    Polynomial coefficient = new Polynomial();
    for (Map.Entry<List<String>, Long> term : terms.entrySet()) {
      List<String> rest = new ArrayList<>(term.getKey());
      if (rest.remove(symbol)) {
        coefficient.accumulate(rest, term.getValue());
      }
    }
    return coefficient;
  }

  /** Its value, if it has no symbol. */
  @Nullable Long asConstant() {
    return terms.isEmpty()
        ? Long.valueOf(0)
        : terms.size() == 1 ? terms.get(List.<String>of()) : null;
  }

  /** The integer by which a term of the divisor, one with symbols if there is any, divides ours. */
  long quotient(Polynomial divisor) {
    List<String> leading = List.of();
    for (List<String> product : divisor.terms.keySet()) {
      leading = product.isEmpty() ? leading : product;
    }
    return terms.getOrDefault(leading, 0L) / divisor.terms.getOrDefault(leading, 1L);
  }
}
