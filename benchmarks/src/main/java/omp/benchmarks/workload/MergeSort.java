package omp.benchmarks.workload;

import java.util.concurrent.ForkJoinTask;

/** Merge sort, with a task for each half down to single elements. */
final class MergeSort implements Workload {
  private final double[] values;
  private final double[] sorted;
  private final double[] spare;

  MergeSort(int length) {
    values = Data.doubles(length, 1);
    sorted = new double[length];
    spare = new double[length];
  }

  /** Finishes a range whose halves are sorted in {@code source}. */
  private void merge(double[] source, double[] target, int from, int to) {
    if (to - from == 1) {
      target[from] = values[from];
      return;
    }
    int middle = (from + to) >>> 1;
    for (int i = from, left = from, right = middle; i < to; i++) {
      if (left == middle || (right < to && source[right] < source[left])) {
        target[i] = source[right++];
      } else {
        target[i] = source[left++];
      }
    }
  }

  private void plain(double[] source, double[] target, int from, int to) {
    if (to - from > 1) {
      plain(target, source, from, (from + to) >>> 1);
      plain(target, source, (from + to) >>> 1, to);
    }
    merge(source, target, from, to);
  }

  private void forked(double[] source, double[] target, int from, int to) {
    if (to - from > 1) {
      ForkJoinTask.invokeAll(
          ForkJoinTask.adapt(() -> forked(target, source, from, (from + to) >>> 1)),
          ForkJoinTask.adapt(() -> forked(target, source, (from + to) >>> 1, to)));
    }
    merge(source, target, from, to);
  }

  private void withTasks(double[] source, double[] target, int from, int to) {
    if (to - from > 1) {
      // #omp task
      withTasks(target, source, from, (from + to) >>> 1);
      // #omp task
      withTasks(target, source, (from + to) >>> 1, to);
      // #omp taskwait
    }
    merge(source, target, from, to);
  }

  @Override
  public void serial() {
    plain(spare, sorted, 0, values.length);
  }

  @Override
  public void pool() {
    forked(spare, sorted, 0, values.length);
  }

  @Override
  public void omp() {
    // #omp parallel
    // #omp single
    withTasks(spare, sorted, 0, values.length);
  }

  @Override
  public double checksum() {
    return Data.checksum(sorted);
  }
}
