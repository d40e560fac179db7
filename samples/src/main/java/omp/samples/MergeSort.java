package omp.samples;

import java.util.SplittableRandom;

/** Divide and conquer: each half is a task, and {@code taskwait} comes before the merge. */
final class MergeSort {
  private static final int LENGTH = 4_000_000;

  private MergeSort() {}

  static int[] parallel(int[] values) {
    int[] sorted = values.clone();
    // #omp parallel
    // #omp single
    sortWithTasks(values.clone(), sorted, 0, values.length);
    return sorted;
  }

  /** Sorts a range into {@code target}. Both arrays start with the same values in it. */
  private static void sortWithTasks(int[] spare, int[] target, int from, int to) {
    if (to - from > 1) {
      int middle = (from + to) >>> 1;
      // #omp task
      sortWithTasks(target, spare, from, middle);
      // #omp task
      sortWithTasks(target, spare, middle, to);
      // #omp taskwait
      merge(spare, target, from, middle, to);
    }
  }

  static int[] serial(int[] values) {
    int[] sorted = values.clone();
    sort(values.clone(), sorted, 0, values.length);
    return sorted;
  }

  private static void sort(int[] spare, int[] target, int from, int to) {
    if (to - from > 1) {
      int middle = (from + to) >>> 1;
      sort(target, spare, from, middle);
      sort(target, spare, middle, to);
      merge(spare, target, from, middle, to);
    }
  }

  private static void merge(int[] source, int[] target, int from, int middle, int to) {
    int left = from;
    int right = middle;
    for (int i = from; i < to; i++) {
      boolean takeLeft = right == to || (left < middle && source[left] <= source[right]);
      target[i] = takeLeft ? source[left++] : source[right++];
    }
  }

  static void run() {
    int[] values = new SplittableRandom(1).ints(LENGTH, 0, 1_000_000).toArray();
    int[] sorted = Race.run(() -> serial(values), () -> parallel(values));
    System.out.println("the median of " + LENGTH + " values is " + sorted[LENGTH / 2]);
  }
}
