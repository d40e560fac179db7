package omp.benchmarks.workload;

import java.util.stream.IntStream;

/** The triad of the STREAM benchmark. */
final class Triad implements Workload {
  private final double[] a;
  private final double[] b;
  private final double[] c;

  Triad(int length) {
    a = new double[length];
    b = Data.doubles(length, 1);
    c = Data.doubles(length, 2);
  }

  /** Sets {@code a = b + scale * c}. */
  static void serial(double[] a, double[] b, double scale, double[] c) {
    for (int i = 0; i < a.length; i++) {
      a[i] = b[i] + scale * c[i];
    }
  }

  @Override
  public void serial() {
    serial(a, b, 3, c);
  }

  static void pool(double[] a, double[] b, double scale, double[] c) {
    IntStream.range(0, a.length).parallel().forEach(i -> a[i] = b[i] + scale * c[i]);
  }

  @Override
  public void pool() {
    pool(a, b, 3, c);
  }

  static void omp(double[] a, double[] b, double scale, double[] c) {
    // #omp parallel for simd
    for (int i = 0; i < a.length; i++) {
      a[i] = b[i] + scale * c[i];
    }
  }

  @Override
  public void omp() {
    omp(a, b, 3, c);
  }

  @Override
  public double checksum() {
    return Data.checksum(a);
  }
}
