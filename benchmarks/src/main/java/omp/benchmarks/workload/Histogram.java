package omp.benchmarks.workload;

import java.util.Arrays;

/** Counts how often each of 256 values occurs. */
final class Histogram implements Workload {
  private static final int BINS = 256;

  private final int[] values;
  private int[] result = new int[BINS];

  Histogram(int length) {
    values = Data.ints(length, 1);
  }

  @Override
  public void serial() {
    int[] bins = new int[BINS];
    for (int value : values) {
      bins[value]++;
    }
    result = bins;
  }

  @Override
  public void pool() {
    result =
        Arrays.stream(values)
            .parallel()
            .collect(
                () -> new int[BINS],
                (bins, value) -> bins[value]++,
                (bins, more) -> Arrays.setAll(bins, i -> bins[i] + more[i]));
  }

  @Override
  public void omp() {
    int[] bins = new int[BINS];
    // #omp parallel for reduction(+:bins)
    for (int value : values) {
      bins[value]++;
    }
    result = bins;
  }

  @Override
  public double checksum() {
    return Data.checksum(BINS, i -> result[i]);
  }
}
