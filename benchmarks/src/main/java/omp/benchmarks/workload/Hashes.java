package omp.benchmarks.workload;

import java.util.stream.IntStream;

/** A loop that is bound by arithmetic alone: a sum of hashes. */
class Hashes implements Workload {
  final int length;
  long result;

  Hashes(int length) {
    this.length = length;
  }

  static long hash(int i) {
    return Data.mix(Data.mix(i)) >>> 40;
  }

  @Override
  public void serial() {
    long sum = 0;
    for (int i = 0; i < length; i++) {
      sum += hash(i);
    }
    result = sum;
  }

  @Override
  public void pool() {
    result = IntStream.range(0, length).parallel().mapToLong(Hashes::hash).sum();
  }

  @Override
  public void omp() {
    long sum = 0;
    // #omp parallel for reduction(+:sum)
    for (int i = 0; i < length; i++) {
      sum += hash(i);
    }
    result = sum;
  }

  @Override
  public double checksum() {
    return (double) result;
  }
}
