package omp.benchmarks.workload;

import java.util.stream.IntStream;

/** The lightest loop that stores: one multiplication for each element. */
final class Scale implements Workload {
  private final int[] in;
  private final int[] out;

  Scale(int length) {
    in = Data.ints(length, 1);
    out = new int[length];
  }

  @Override
  public void serial() {
    for (int i = 0; i < in.length; i++) {
      out[i] = 3 * in[i];
    }
  }

  @Override
  public void pool() {
    IntStream.range(0, in.length).parallel().forEach(i -> out[i] = 3 * in[i]);
  }

  @Override
  public void omp() {
    // #omp parallel for
    for (int i = 0; i < in.length; i++) {
      out[i] = 3 * in[i];
    }
  }

  @Override
  public double checksum() {
    return Data.checksum(out.length, i -> out[i]);
  }
}
