package omp.agent.language;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Writes random loop headers that end in plain Java too: no counter passes its type's limits. */
final class RandomHeader {
  private record Type(String name, long min, long max) {}

  private static final List<Type> TYPES =
      List.of(
          new Type("byte", Byte.MIN_VALUE, Byte.MAX_VALUE),
          new Type("short", Short.MIN_VALUE, Short.MAX_VALUE),
          new Type("char", Character.MIN_VALUE, Character.MAX_VALUE),
          new Type("int", Integer.MIN_VALUE, Integer.MAX_VALUE),
          new Type("long", Long.MIN_VALUE, Long.MAX_VALUE));

  /** The most that a counter moves, which a byte has room for. */
  private static final int SPAN = 200;

  private final SplittableRandom random;
  private final StringBuilder setUp;
  private final List<String> results;
  private final List<String> counters = new ArrayList<>();

  /** Declarations go to {@code setUp}, and counters that outlive the loop to {@code results}. */
  RandomHeader(SplittableRandom random, StringBuilder setUp, List<String> results) {
    this.random = random;
    this.setUp = setUp;
    this.results = results;
  }

  String nest(int depth) {
    if (depth == 1) {
      return "loop: " + (random.nextInt(6) == 0 ? forEach() : counted("i"));
    }
    return counted("i") + " loop: " + (random.nextBoolean() ? counted("j") : triangular());
  }

  /** An expression that depends on every counter of the nest. */
  String counters() {
    return String.join(" * 31L + ", counters);
  }

  private String forEach() {
    counters.add("i");
    return "for (long i : java.util.stream.LongStream.range(0, %d).%s)"
        .formatted(
            random.nextInt(80),
            pick(
                "toArray()",
                "boxed().toList()",
                "boxed().collect(java.util.stream.Collectors.toCollection(TreeSet::new))"));
  }

  private String triangular() {
    counters.add("j");
    return pick("for (int j = 0; j < (i & 7); j++)", "for (long j = i % 9; j >= 0; j -= 2)");
  }

  private String counted(String counter) {
    counters.add(counter);
    Type type = TYPES.get(random.nextInt(TYPES.size()));
    long low =
        switch (random.nextInt(3)) {
          case 0 -> type.min();
          case 1 -> type.max() - SPAN;
          default -> Math.max(type.min(), -random.nextInt(73, 100));
        };
    int stride = random.nextBoolean() ? 1 : random.nextInt(2, 6);
    int trips = random.nextInt(8) == 0 ? random.nextInt(2) : random.nextInt(39);
    int step = random.nextBoolean() ? stride : -stride;
    long first = step > 0 ? low : low + SPAN;
    String declaration = type.name() + " ";
    if (random.nextInt(3) == 0) {
      setUp.append(declaration).append(counter).append(" = 1;\n");
      results.add("(long) " + counter);
      declaration = "";
    }
    return "for (%s%s = %s; %s; %s)"
        .formatted(
            declaration,
            counter,
            value(type.name(), first, counter + "First"),
            test(counter, type, first + (long) trips * step, step),
            update(counter, type, step));
  }

  private String test(String counter, Type type, long end, int step) {
    String operator = pick("<", "<=", "!=");
    boolean inclusive = operator.equals("<=") && end != (step > 0 ? type.min() : type.max());
    long limit = inclusive ? end - Integer.signum(step) : end;
    String bound = value(pick(type.name(), "long"), limit, counter + "Bound");
    String small = step > 0 ? counter : bound;
    String large = step > 0 ? bound : counter;
    return random.nextBoolean()
        ? small + " " + operator + " " + large
        : large + " " + operator.replace('<', '>') + " " + small;
  }

  private String update(String counter, Type type, int step) {
    if (Math.abs(step) == 1 && random.nextBoolean()) {
      String operator = step > 0 ? "++" : "--";
      return pick(counter + operator, operator + counter);
    }
    String sign = pick("+", "-");
    String amount = value("int", sign.equals("+") ? step : -step, counter + "Step");
    return pick("%1$s %2$s= %3$s", "%1$s = (%4$s) (%1$s %2$s %3$s)")
        .formatted(counter, sign, amount, type.name());
  }

  /** The value as a literal, or in a new variable. */
  private String value(String type, long value, String name) {
    String literal = "(%s) (%dL)".formatted(type, value);
    if (random.nextBoolean()) {
      return literal;
    }
    setUp.append("%s %s = %s;\n".formatted(type, name, literal));
    return name;
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
