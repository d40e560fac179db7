package omp.benchmarks.workload;

import java.util.stream.IntStream;

/** Escape times on a square grid. */
final class Mandelbrot implements Workload {
  private static final int LIMIT = 200;

  private final int n;
  private final int[] times;

  Mandelbrot(int side) {
    n = side;
    times = new int[n * n];
  }

  private void computeRow(int row) {
    double ci = 2.0 * row / n - 0.7;
    for (int column = 0; column < n; column++) {
      double cr = 3.0 * column / n - 2.1;
      double zr = 0;
      double zi = 0;
      int time = 0;
      while (time < LIMIT && zr * zr + zi * zi <= 4) {
        double real = zr * zr - zi * zi + cr;
        zi = 2 * zr * zi + ci;
        zr = real;
        time++;
      }
      times[row * n + column] = time;
    }
  }

  @Override
  public void serial() {
    for (int row = 0; row < n; row++) {
      computeRow(row);
    }
  }

  @Override
  public void pool() {
    IntStream.range(0, n).parallel().forEach(this::computeRow);
  }

  @Override
  public void omp() {
    // #omp parallel for schedule(dynamic)
    for (int row = 0; row < n; row++) {
      computeRow(row);
    }
  }

  @Override
  public double checksum() {
    return Data.checksum(times.length, i -> times[i]);
  }

  /** C compilers fuse multiplications with additions, which moves points on the set's edge. */
  @Override
  public double tolerance() {
    return 1e-4;
  }
}
