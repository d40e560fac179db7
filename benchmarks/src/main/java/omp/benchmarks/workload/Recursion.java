package omp.benchmarks.workload;

import java.util.List;
import java.util.concurrent.ForkJoinTask;

/** A recursion that gives a count, with a task for every call and no cut-off. */
abstract class Recursion implements Workload {
  private long result;

  abstract long plain();

  abstract ForkJoinTask<Long> forked();

  /** Called on one thread of a team. */
  abstract long withTasks();

  /** Runs the tasks, and adds up their results. */
  static long total(List<? extends ForkJoinTask<Long>> tasks) {
    long total = 0;
    for (ForkJoinTask<Long> task : ForkJoinTask.invokeAll(tasks)) {
      total += task.join();
    }
    return total;
  }

  @Override
  public final void serial() {
    result = plain();
  }

  @Override
  public final void pool() {
    result = forked().invoke();
  }

  @Override
  public final void omp() {
    // #omp parallel
    // #omp single
    result = withTasks();
  }

  @Override
  public double checksum() {
    return (double) result;
  }
}
