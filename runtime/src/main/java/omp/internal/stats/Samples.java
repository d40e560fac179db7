package omp.internal.stats;

/** The count, extremes, mean, deviation and decade histogram of a series, kept in one pass. */
final class Samples {
  /** Decade 0 holds what is below 1, and decade {@code d} what is below 10^d; the last is open. */
  static final int DECADES = 20;

  private static final double[] LIMITS = new double[DECADES];

  static {
    for (int decade = 0; decade < DECADES; decade++) {
      LIMITS[decade] = decade == DECADES - 1 ? Double.POSITIVE_INFINITY : Math.pow(10, decade);
    }
  }

  private final long[] decadeCounts = new long[DECADES];
  private final double[] decadeTotals = new double[DECADES];
  private long count;
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;
  private double mean;

  /** The sum of squared distances from the mean, by Welford's method. */
  private double squares;

  /** The previous sample's decade, where the search for the next one's starts. */
  private int decade;

  void add(double value) {
    count++;
    if (value < min) {
      min = value;
    }
    if (value > max) {
      max = value;
    }
    double distance = value - mean;
    mean += distance / (double) count;
    squares += distance * (value - mean);
    int at = decade;
    while (value >= LIMITS[at]) {
      at++;
    }
    while (at > 0 && value < LIMITS[at - 1]) {
      at--;
    }
    decade = at;
    decadeCounts[at]++;
    decadeTotals[at] += value;
  }

  /** Takes in another series as if each of its samples had been added. */
  void addAll(Samples other) {
    long otherCount = other.count;
    if (otherCount == 0) {
      return;
    }
    double share = (double) otherCount / (double) (count + otherCount);
    double distance = other.mean - mean;
    squares += other.squares + distance * distance * (double) count * share;
    mean += distance * share;
    count += otherCount;
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
    for (int at = 0; at < DECADES; at++) {
      decadeCounts[at] += other.decadeCounts[at];
      decadeTotals[at] += other.decadeTotals[at];
    }
  }

  long count() {
    return count;
  }

  double min() {
    return count == 0 ? 0 : min;
  }

  double max() {
    return count == 0 ? 0 : max;
  }

  double mean() {
    return mean;
  }

  double total() {
    double total = 0;
    for (double part : decadeTotals) {
      total += part;
    }
    return total;
  }

  /** The population's deviation: it divides by the count. */
  double deviation() {
    return count == 0 ? 0 : Math.sqrt(squares / (double) count);
  }

  long countIn(int decade) {
    return decadeCounts[decade];
  }

  double totalIn(int decade) {
    return decadeTotals[decade];
  }
}
