package omp.benchmarks.workload;

import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RecursiveTask;

/** Tasks that do next to nothing. */
final class Fibonacci extends Recursion {
  private final int argument;

  Fibonacci(int argument) {
    this.argument = argument;
  }

  private static long plain(int n) {
    return n < 2 ? n : plain(n - 1) + plain(n - 2);
  }

  @Override
  long plain() {
    return plain(argument);
  }

  private static final class Call extends RecursiveTask<Long> {
    private final int n;

    Call(int n) {
      this.n = n;
    }

    @Override
    protected Long compute() {
      if (n < 2) {
        return (long) n;
      }
      ForkJoinTask<Long> first = new Call(n - 1).fork();
      return new Call(n - 2).fork().join() + first.join();
    }
  }

  @Override
  ForkJoinTask<Long> forked() {
    return new Call(argument);
  }

  private static long withTasks(int n) {
    if (n < 2) {
      return n;
    }
    long first = 0;
    long second = 0;
    // #omp task shared(first)
    first = withTasks(n - 1);
    // #omp task shared(second)
    second = withTasks(n - 2);
    // #omp taskwait
    return first + second;
  }

  @Override
  long withTasks() {
    return withTasks(argument);
  }
}
