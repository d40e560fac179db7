package omp.benchmarks.workload;

import java.util.stream.IntStream;

/** The dot product of two vectors. */
final class Dot implements Workload {
  private final double[] a;
  private final double[] b;
  private double result;

  Dot(int length) {
    a = Data.doubles(length, 1);
    b = Data.doubles(length, 2);
  }

  static double serial(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  @Override
  public void serial() {
    result = serial(a, b);
  }

  static double pool(double[] a, double[] b) {
    return IntStream.range(0, a.length).parallel().mapToDouble(i -> a[i] * b[i]).sum();
  }

  @Override
  public void pool() {
    result = pool(a, b);
  }

  static double omp(double[] a, double[] b) {
    double sum = 0;
    // #omp parallel for simd reduction(+:sum)
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  @Override
  public void omp() {
    result = omp(a, b);
  }

  @Override
  public double checksum() {
    return result;
  }
}
