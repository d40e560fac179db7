package omp.benchmarks.workload;

import omp.Clause;
import omp.Omp;

/** {@link Hashes} with a marker call in place of the pragma. */
final class MarkedHashes extends Hashes {
  MarkedHashes(int length) {
    super(length);
  }

  @Override
  public void omp() {
    long sum = 0;
    Omp.parallelFor(Clause.sum(sum));
    for (int i = 0; i < length; i++) {
      sum += hash(i);
    }
    result = sum;
  }
}
