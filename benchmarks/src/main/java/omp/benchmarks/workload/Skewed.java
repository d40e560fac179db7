package omp.benchmarks.workload;

import java.util.stream.IntStream;

/** A loop whose first iterations hold most of the work: iteration i costs n / (i + 1). */
final class Skewed implements Workload {
  private final int[] hashes;

  Skewed(int length) {
    hashes = new int[length];
  }

  private void hash(int i) {
    long hash = i;
    for (int round = hashes.length / (i + 1); round > 0; round--) {
      hash = Data.mix(hash);
    }
    hashes[i] = (int) hash;
  }

  @Override
  public void serial() {
    for (int i = 0; i < hashes.length; i++) {
      hash(i);
    }
  }

  @Override
  public void pool() {
    IntStream.range(0, hashes.length).parallel().forEach(this::hash);
  }

  @Override
  public void omp() {
    // #omp parallel for schedule(dynamic, 4)
    for (int i = 0; i < hashes.length; i++) {
      hash(i);
    }
  }

  @Override
  public double checksum() {
    return Data.checksum(hashes.length, i -> hashes[i]);
  }
}
