package omp.benchmarks.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RecursiveTask;

/** Counts the ways to place n queens. A board holds each placed queen's column in four bits. */
final class Queens extends Recursion {
  private final int n;

  Queens(int n) {
    this.n = n;
  }

  private static boolean safe(long board, int placed, int column) {
    for (int back = 1; back <= placed; back++) {
      int gap = (int) ((board >>> (4 * (back - 1))) & 15) - column;
      if (gap == 0 || gap == back || gap == -back) {
        return false;
      }
    }
    return true;
  }

  private long plain(long board, int placed) {
    if (placed == n) {
      return 1;
    }
    long total = 0;
    for (int column = 0; column < n; column++) {
      if (safe(board, placed, column)) {
        total += plain(board << 4 | column, placed + 1);
      }
    }
    return total;
  }

  @Override
  long plain() {
    return plain(0, 0);
  }

  private final class Search extends RecursiveTask<Long> {
    private final long board;
    private final int placed;

    Search(long board, int placed) {
      this.board = board;
      this.placed = placed;
    }

    @Override
    protected Long compute() {
      if (placed == n) {
        return 1L;
      }
      List<Search> searches = new ArrayList<>();
      for (int column = 0; column < n; column++) {
        if (safe(board, placed, column)) {
          searches.add(new Search(board << 4 | column, placed + 1));
        }
      }
      return total(searches);
    }
  }

  @Override
  ForkJoinTask<Long> forked() {
    return new Search(0, 0);
  }

  private long withTasks(long board, int placed) {
    if (placed == n) {
      return 1;
    }
    long total = 0;
    for (int column = 0; column < n; column++) {
      if (safe(board, placed, column)) {
        // #omp task shared(total)
        total += withTasks(board << 4 | column, placed + 1);
      }
    }
    // #omp taskwait
    return total;
  }

  @Override
  long withTasks() {
    return withTasks(0, 0);
  }
}
