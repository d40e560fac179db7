package omp.benchmarks.workload;

import java.util.stream.IntStream;

/** Ten iterations of conjugate gradients on a sparse, banded matrix in compressed rows. */
final class ConjugateGradient implements Workload {
  private static final int ITERATIONS = 10;
  private static final int[] BANDS = {-257, -16, -1, 0, 1, 16, 257};

  private final int n;
  private final int[] rowStart;
  private final int[] columns;
  private final double[] values;
  private final double[] b;
  private final double[] x;
  private final double[] residual;
  private final double[] direction;
  private final double[] product;

  private interface Dotter {
    double dot(double[] a, double[] b);
  }

  private interface Adder {
    void set(double[] a, double[] b, double scale, double[] c);
  }

  ConjugateGradient(int rows) {
    n = rows;
    rowStart = new int[n + 1];
    columns = new int[n * BANDS.length];
    values = new double[columns.length];
    int filled = 0;
    for (int row = 0; row < n; row++) {
      for (int band : BANDS) {
        if (row + band >= 0 && row + band < n) {
          columns[filled] = row + band;
          values[filled++] = band == 0 ? 6.5 : -1;
        }
      }
      rowStart[row + 1] = filled;
    }
    b = Data.doubles(n, 1);
    x = new double[n];
    residual = new double[n];
    direction = new double[n];
    product = new double[n];
  }

  private void solve(Runnable multiply, Dotter dotter, Adder adder) {
    adder.set(x, b, -1, b);
    adder.set(residual, b, 0, b);
    adder.set(direction, b, 0, b);
    double norm = dotter.dot(residual, residual);
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
      multiply.run();
      double step = norm / dotter.dot(direction, product);
      adder.set(x, x, step, direction);
      adder.set(residual, residual, -step, product);
      double next = dotter.dot(residual, residual);
      adder.set(direction, residual, next / norm, direction);
      norm = next;
    }
  }

  private void multiplyRow(int row) {
    double sum = 0;
    for (int k = rowStart[row]; k < rowStart[row + 1]; k++) {
      sum += values[k] * direction[columns[k]];
    }
    product[row] = sum;
  }

  private void multiplySerially() {
    for (int row = 0; row < n; row++) {
      multiplyRow(row);
    }
  }

  private void multiplyInParallel() {
    // #omp parallel for
    for (int row = 0; row < n; row++) {
      multiplyRow(row);
    }
  }

  @Override
  public void serial() {
    solve(this::multiplySerially, Dot::serial, Triad::serial);
  }

  @Override
  public void pool() {
    solve(
        () -> IntStream.range(0, n).parallel().forEach(this::multiplyRow), Dot::pool, Triad::pool);
  }

  @Override
  public void omp() {
    solve(this::multiplyInParallel, Dot::omp, Triad::omp);
  }

  @Override
  public double checksum() {
    return Data.checksum(x);
  }
}
