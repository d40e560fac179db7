package omp.internal.link;

/** Counts the iterations of {@code for (i = first; i test bound; i += step)}. */
public final class Trips {
  public static final int LT = 0;
  public static final int LE = 1;
  public static final int GT = 2;
  public static final int GE = 3;
  public static final int NE = 4;

  private Trips() {}

  /**
   * Returns the trip count, which is 0 if the test fails at once.
   *
   * @throws IllegalArgumentException if the loop never ends, or has over 2^63-1 iterations
   */
  public static long count(long first, long bound, long step, int test) {
    long distance = bound - first;
    if (test == LT && step == 1 && first < bound && distance > 0) {
      return distance;
    }
    return countAny(first, bound, step, test);
  }

  private static long countAny(long first, long bound, long step, int test) {
    if (!holds(Long.compare(first, bound), test)) {
      return 0;
    }
    boolean upwards = test == NE ? first < bound : test <= LE;
    if (step == 0 || upwards != (step > 0)) {
      throw endless(first, Long.toString(bound), step);
    }
    // Both are unsigned.
    long distance = upwards ? bound - first : first - bound;
    long stride = Math.abs(step);
    long span = test == LE || test == GE ? distance : distance - 1;
    long more = (span | stride) >= 0 ? span / stride : Long.divideUnsigned(span, stride);
    if (test == NE && (more + 1) * stride != distance) {
      throw endless(first, Long.toString(bound), step);
    }
    if (more < 0 || more == Long.MAX_VALUE) {
      throw new IllegalArgumentException(
          "the loop from " + first + " to " + bound + " has over 2^63-1 iterations; split it");
    }
    return more + 1;
  }

  /** Returns the trip count when the test converts the counter to double, or to float. */
  public static long countFloating(long first, double bound, long step, int test, boolean asFloat) {
    if (!holds(first, bound, test, asFloat)) {
      return 0;
    }
    boolean upwards = test == NE ? converted(first, asFloat) < bound : test <= LE;
    int ordered = test != NE ? test : upwards ? LT : GT;
    long outside = upwards ? Long.MAX_VALUE : Long.MIN_VALUE;
    if (step == 0
        || upwards != (step > 0)
        || Double.isNaN(bound)
        || holds(outside, bound, ordered, asFloat)) {
      throw endless(first, Double.toString(bound), step);
    }
    // Conversion never reorders two counters, so the test flips once: bisect for the place.
    long inside = first;
    while (Math.abs(outside - inside) != 1) {
      long middle = (inside & outside) + ((inside ^ outside) >> 1);
      if (holds(middle, bound, ordered, asFloat)) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    long trips = countAny(first, inside, step, upwards ? LE : GE);
    if (test == NE && holds(first + trips * step, bound, NE, asFloat)) {
      throw endless(first, Double.toString(bound), step);
    }
    return trips;
  }

  private static double converted(long counter, boolean asFloat) {
    return asFloat ? (double) (float) counter : (double) counter;
  }

  private static boolean holds(long counter, double bound, int test, boolean asFloat) {
    double value = converted(counter, asFloat);
    return Double.isNaN(bound)
        ? test == NE
        : holds(value < bound ? -1 : value > bound ? 1 : 0, test);
  }

  private static boolean holds(int comparison, int test) {
    return switch (test) {
      case LT -> comparison < 0;
      case LE -> comparison <= 0;
      case GT -> comparison > 0;
      case GE -> comparison >= 0;
      default -> comparison != 0;
    };
  }

  private static IllegalArgumentException endless(long first, String bound, long step) {
    return new IllegalArgumentException(
        "a loop that starts at "
            + first
            + " with step "
            + step
            + " never reaches its bound "
            + bound
            + "; give it a step that leads to the bound");
  }
}
