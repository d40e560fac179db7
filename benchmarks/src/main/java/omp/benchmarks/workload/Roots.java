package omp.benchmarks.workload;

import java.util.stream.IntStream;

/** A light floating-point reduction with no simd: a sum of square roots. */
final class Roots implements Workload {
  private final int length;
  private double result;

  Roots(int length) {
    this.length = length;
  }

  @Override
  public void serial() {
    double sum = 0;
    for (int i = 0; i < length; i++) {
      sum += Math.sqrt(i);
    }
    result = sum;
  }

  @Override
  public void pool() {
    result = IntStream.range(0, length).parallel().mapToDouble(Math::sqrt).sum();
  }

  @Override
  public void omp() {
    double sum = 0;
    // #omp parallel for reduction(+:sum)
    for (int i = 0; i < length; i++) {
      sum += Math.sqrt(i);
    }
    result = sum;
  }

  @Override
  public double checksum() {
    return result;
  }
}
