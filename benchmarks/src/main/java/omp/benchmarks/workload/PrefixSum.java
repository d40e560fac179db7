package omp.benchmarks.workload;

import java.util.Arrays;

/** The running totals of an array. */
final class PrefixSum implements Workload {
  private final double[] values;
  private final double[] totals;

  PrefixSum(int length) {
    values = Data.doubles(length, 1);
    totals = new double[length];
  }

  @Override
  public void serial() {
    double total = 0;
    for (int i = 0; i < values.length; i++) {
      total += values[i];
      totals[i] = total;
    }
  }

  @Override
  public void pool() {
    System.arraycopy(values, 0, totals, 0, values.length);
    Arrays.parallelPrefix(totals, Double::sum);
  }

  @Override
  public void omp() {
    double total = 0;
    // #omp parallel for reduction(inscan, +:total)
    for (int i = 0; i < values.length; i++) {
      total += values[i];
      // #omp scan inclusive(total)
      totals[i] = total;
    }
  }

  @Override
  public double checksum() {
    return Data.checksum(totals);
  }
}
