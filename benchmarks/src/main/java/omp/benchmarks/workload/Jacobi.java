package omp.benchmarks.workload;

import java.util.stream.IntStream;

/** One sweep of the five-point stencil over a square grid, stored row by row. */
final class Jacobi implements Workload {
  private final int n;
  private final double[] in;
  private final double[] out;

  Jacobi(int side) {
    n = side;
    in = Data.doubles(n * n, 1);
    out = new double[n * n];
  }

  private void relaxRow(int y) {
    for (int i = y * n + 1; i < (y + 1) * n - 1; i++) {
      out[i] = 0.25 * (in[i - n] + in[i - 1] + in[i + 1] + in[i + n]);
    }
  }

  @Override
  public void serial() {
    for (int y = 1; y < n - 1; y++) {
      relaxRow(y);
    }
  }

  @Override
  public void pool() {
    IntStream.range(1, n - 1).parallel().forEach(this::relaxRow);
  }

  @Override
  public void omp() {
    // #omp parallel for
    for (int y = 1; y < n - 1; y++) {
      // #omp simd
      for (int i = y * n + 1; i < (y + 1) * n - 1; i++) {
        out[i] = 0.25 * (in[i - n] + in[i - 1] + in[i + 1] + in[i + n]);
      }
    }
  }

  @Override
  public double checksum() {
    return Data.checksum(out);
  }
}
