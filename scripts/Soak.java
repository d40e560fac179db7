import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;
import omp.Omp;

/** The program behind {@code scripts/soak}. Its argument is the number of regions to run. */
public class Soak {
  private static final int STAGES = 20;
  private static final int STALL_SECONDS = 30;
  private static final int MOST_CALLERS = 3;
  private static final long HEAP_SLACK = 4 << 20;
  private static final LongAdder REGIONS = new LongAdder();
  private static final LongAdder FAILURES = new LongAdder();
  private static final LongAdder INTERRUPTS = new LongAdder();
  private static final LongAdder SHARED = new LongAdder();

  public static void main(String[] args) throws Exception {
    long perStage = Long.parseLong(args[0]) / STAGES;
    // No caller asks for more than twice the default team.
    int mostThreads = threads() + MOST_CALLERS * 2 * Omp.getMaxThreads();
    long settledHeap = 0;
    for (int stage = 1; stage <= STAGES; stage++) {
      runStage(stage, perStage);
      System.gc();
      long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
      System.out.printf("%,d regions, %d threads, %,d KiB of heap%n", REGIONS.sum(), threads(), heap >> 10);
      settledHeap = stage <= MOST_CALLERS ? heap : settledHeap;
      check(heap <= settledHeap + HEAP_SLACK, "the heap grew");
      check(threads() <= mostThreads, "the threads grew");
    }
    check(SHARED.sum() > 0 || Omp.getMaxThreads() == 1, "no worker took part");
    System.out.printf("passed, with %,d exceptions and %,d interrupts%n", FAILURES.sum(), INTERRUPTS.sum());
  }

  /** Each stage has new callers, so the teams of the old ones must go back to the pool. */
  private static void runStage(int stage, long regions) throws Exception {
    int count = 1 + stage % MOST_CALLERS;
    List<FutureTask<Void>> callers = new ArrayList<>();
    for (int caller = 0; caller < count; caller++) {
      var random = new SplittableRandom(stage * MOST_CALLERS + caller);
      long share = (regions + caller) / count;
      var task = new FutureTask<Void>(() -> call(random, share), null);
      var thread = new Thread(task, "caller-" + caller);
      thread.setDaemon(true);
      thread.start();
      callers.add(task);
    }
    for (FutureTask<Void> caller : callers) {
      await(caller);
    }
  }

  private static void await(FutureTask<Void> caller) throws Exception {
    for (long before = -1; before != REGIONS.sum(); ) {
      before = REGIONS.sum();
      try {
        caller.get(STALL_SECONDS, TimeUnit.SECONDS);
        return;
      } catch (TimeoutException stillRunning) {
        // Only a whole period with no progress is a hang.
      }
    }
    List.of(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false)).forEach(System.err::print);
    throw new AssertionError("hung");
  }

  private static void call(SplittableRandom random, long regions) {
    int usual = Omp.getMaxThreads();
    for (long region = 0; region < regions; region++) {
      int n = random.nextInt(1, 24);
      var work = new Work(n, Thread.currentThread(), oneIn(random, 500, n), oneIn(random, 500, n));
      Omp.setNumThreads(random.nextInt(1000) == 0 ? random.nextInt(1, 2 * usual + 1) : usual);
      int kind = random.nextInt(8);
      try {
        check(work.run(kind) == n * (n - 1) / 2 && work.failAt < 0, "wrong result");
        check(Thread.interrupted() == work.interruptAt >= 0, "an interrupt was lost or made up");
      } catch (IOException e) {
        check(e == work.failure, "another exception arrived");
        check(Thread.interrupted() == work.interrupted, "an interrupt was lost in a failure");
        FAILURES.increment();
      }
      REGIONS.increment();
    }
  }

  /** An iteration below {@code n} once in so many calls, and otherwise -1. */
  private static int oneIn(SplittableRandom random, int calls, int n) {
    return random.nextInt(calls) == 0 ? random.nextInt(n) : -1;
  }

  private static int threads() {
    return ManagementFactory.getThreadMXBean().getThreadCount();
  }

  private static void check(boolean condition, String fault) {
    if (!condition) {
      throw new AssertionError(fault);
    }
  }

  /** Adds up the numbers below {@code n}, by one construct or another. */
  private static final class Work {
    final int n;
    final Thread caller;
    final int failAt;
    final int interruptAt;
    // Each is written by the thread of one iteration, and read by the caller after the join.
    IOException failure;
    boolean interrupted;

    Work(int n, Thread caller, int failAt, int interruptAt) {
      this.n = n;
      this.caller = caller;
      this.failAt = failAt;
      this.interruptAt = interruptAt;
    }

    int term(int i) throws IOException {
      if (i == interruptAt) {
        interrupted = true;
        caller.interrupt();
        INTERRUPTS.increment();
      }
      if (i == failAt) {
        failure = new IOException();
        throw failure;
      }
      if (i == n - 1 && Thread.currentThread() != caller) {
        SHARED.increment();
      }
      return i;
    }

    long run(int kind) throws IOException {
      long sum = 0;
      switch (kind) {
        case 0 -> {
          //#omp parallel for
          for (int i = 0; i < n; i++) sum += term(i);
        }
        case 1 -> {
          //#omp parallel for schedule(dynamic)
          for (int i = 0; i < n; i++) sum += term(i);
        }
        case 2 -> {
          //#omp parallel
          {
            //#omp for schedule(guided) nowait
            for (int i = 1; i < n; i++) sum += term(i);
            //#omp barrier
            //#omp single
            sum += term(0);
          }
        }
        case 3 -> {
          //#omp parallel for schedule(static, 2)
          for (int i = 0; i < n; i++) {
            //#omp critical
            sum += term(i);
          }
        }
        case 4 -> {
          //#omp parallel for ordered
          for (int i = 0; i < n; i++) {
            int term = term(i);
            //#omp ordered
            sum += term;
          }
        }
        case 5 -> {
          //#omp parallel
          //#omp single
          for (int i = 0; i < n; i++) {
            //#omp task
            sum += term(i);
          }
        }
        case 6 -> {
          //#omp parallel
          //#omp masked
          for (int i = 0; i < n; i++) {
            //#omp task depend(inout: sum)
            sum += term(i);
          }
        }
        default -> {
          //#omp parallel sections reduction(+:sum)
          {
            //#omp section
            sum += term(0);
            //#omp section
            //#omp parallel for
            for (int i = 1; i < n; i++) sum += term(i);
          }
        }
      }
      return sum;
    }
  }
}
