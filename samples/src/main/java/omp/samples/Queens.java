package omp.samples;

import java.util.Arrays;

/**
 * Recursive tasks with no cut-off: counts the ways to place n queens. A task that no idle thread
 * wants runs at once, at about the cost of a call.
 */
final class Queens {
  private static final int SIZE = 12;

  private Queens() {}

  static long parallel(int size) {
    long solutions = 0;
    // #omp parallel
    // #omp single
    solutions = completeWithTasks(new int[0], size);
    return solutions;
  }

  private static long completeWithTasks(int[] columns, int size) {
    if (columns.length == size) {
      return 1;
    }
    long[] counts = new long[size];
    for (int column = 0; column < size; column++) {
      if (isSafe(columns, column)) {
        // The task keeps the value that column has now.
        // #omp task
        counts[column] = completeWithTasks(with(columns, column), size);
      }
    }
    // #omp taskwait
    long solutions = 0;
    for (long count : counts) {
      solutions += count;
    }
    return solutions;
  }

  static long serial(int[] columns, int size) {
    long solutions = columns.length == size ? 1 : 0;
    for (int column = 0; column < size; column++) {
      if (isSafe(columns, column)) {
        solutions += serial(with(columns, column), size);
      }
    }
    return solutions;
  }

  private static boolean isSafe(int[] columns, int column) {
    for (int row = 0; row < columns.length; row++) {
      int apart = Math.abs(columns[row] - column);
      if (apart == 0 || apart == columns.length - row) {
        return false;
      }
    }
    return true;
  }

  private static int[] with(int[] columns, int column) {
    int[] longer = Arrays.copyOf(columns, columns.length + 1);
    longer[columns.length] = column;
    return longer;
  }

  static void run() {
    long solutions = Race.run(() -> serial(new int[0], SIZE), () -> parallel(SIZE));
    System.out.println(SIZE + " queens can be placed in " + solutions + " ways");
  }
}
