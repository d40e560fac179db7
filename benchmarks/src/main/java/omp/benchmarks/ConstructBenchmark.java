package omp.benchmarks;

import java.util.stream.IntStream;
import omp.Omp;
import omp.OmpLock;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Each benchmark goes through one construct {@link #size} times with next to no work inside, and
 * checks the outcome. {@code constructs.c} is the twin.
 */
@State(Scope.Benchmark)
public class ConstructBenchmark {
  /** Elements between the cells of two threads: two cache lines. */
  private static final int APART = 16;

  private static final int CHAINS = 16;
  private static final int BINS = 1024;
  private static final int INNER = 100;

  @Param("10000")
  public int size;

  private final long[] cells = new long[(Omp.getMaxThreads() + CHAINS + 2) * APART];
  private final OmpLock lock = new OmpLock();
  private int[] values = {};

  @Setup
  public void fill() {
    values = IntStream.range(0, Math.min(size, 1_000_000)).toArray();
  }

  @Benchmark
  public void parallel() {
    long[] counts = cells;
    for (int r = 0; r < size; r++) {
      // #omp parallel
      counts[(Omp.getThreadNum() + 1) * APART]++;
    }
    expectCount(Omp.getMaxThreads(), size);
  }

  @Benchmark
  public void reduction() {
    long team = Omp.getMaxThreads();
    for (int r = 0; r < size; r++) {
      long sum = 0;
      // #omp parallel reduction(+:sum)
      sum += Omp.getThreadNum() + 1;
      expect(sum, team * (team + 1) / 2);
    }
  }

  @Benchmark
  public void barrier() {
    // #omp parallel
    for (int r = 0; r < size; r++) {
      // #omp barrier
    }
  }

  @Benchmark
  public void single() {
    // #omp parallel
    for (int r = 0; r < size; r++) {
      // #omp single
      cells[APART]++;
    }
    expectCount(1, size);
  }

  @Benchmark
  public void critical() {
    // #omp parallel for
    for (int r = 0; r < size; r++) {
      // #omp critical
      cells[APART]++;
    }
    expectCount(1, size);
  }

  @Benchmark
  public void dynamic() {
    long sum = 0;
    // #omp parallel for schedule(dynamic, 1) reduction(+:sum)
    for (int r = 0; r < size; r++) {
      sum += r;
    }
    expect(sum, size * (size - 1L) / 2);
  }

  /** A body with a call may block, so each chunk is taken by itself. */
  @Benchmark
  public void dynamicCall() {
    long sum = 0;
    // #omp parallel for schedule(dynamic, 1) reduction(+:sum)
    for (int r = 0; r < size; r++) {
      sum += Omp.getThreadNum() < 0 ? 0 : r;
    }
    expect(sum, size * (size - 1L) / 2);
  }

  @Benchmark
  public void atomic() {
    // #omp parallel for
    for (int r = 0; r < size; r++) {
      // #omp atomic
      cells[APART]++;
    }
    expectCount(1, size);
  }

  @Benchmark
  public void ordered() {
    // #omp parallel for ordered schedule(static, 1)
    for (int r = 0; r < size; r++) {
      // #omp ordered
      cells[APART] += cells[APART] == r ? 1 : 0;
    }
    expectCount(1, size);
  }

  @Benchmark
  public void lock() {
    // #omp parallel for
    for (int r = 0; r < size; r++) {
      lock.lock();
      try {
        cells[APART]++;
      } finally {
        lock.unlock();
      }
    }
    expectCount(1, size);
  }

  @Benchmark
  public void sections() {
    // #omp parallel
    for (int r = 0; r < size; r++) {
      // #omp sections
      {
        // #omp section
        cells[APART]++;
        // #omp section
        cells[2 * APART]++;
      }
    }
    expectCount(1, size);
    expectCount(2, size);
  }

  @Benchmark
  public void collapse() {
    long sum = 0;
    // #omp parallel for collapse(2) reduction(+:sum)
    for (int i = 0; i < size / INNER; i++) {
      for (int j = 0; j < INNER; j++) {
        sum += values[i * INNER + j];
      }
    }
    expect(sum, size * (size - 1L) / 2);
  }

  @Benchmark
  public void forEach() {
    long sum = 0;
    // #omp parallel for reduction(+:sum)
    for (int value : values) {
      sum += value;
    }
    expect(sum, size * (size - 1L) / 2);
  }

  @Benchmark
  public void arrayReduction() {
    long[] bins = new long[BINS];
    for (int r = 0; r < size; r++) {
      // #omp parallel reduction(+:bins)
      bins[Omp.getThreadNum() % BINS]++;
    }
    expect(bins[0], size);
  }

  /** Each thread gets a copy of 8 KiB. */
  @Benchmark
  public void privateCopy() {
    long[] bins = new long[BINS];
    for (int r = 0; r < size; r++) {
      // #omp parallel firstprivate(bins)
      cells[(Omp.getThreadNum() + 1) * APART] += ++bins[r % BINS];
    }
    expectCount(1, size);
  }

  @Benchmark
  public void dependent() {
    chains(CHAINS);
  }

  @Benchmark
  public void chain() {
    chains(1);
  }

  private void chains(int count) {
    long[] links = cells;
    // #omp parallel
    // #omp single
    for (int r = 0; r < size; r++) {
      int cell = (r % count + 1) * APART;
      // #omp task depend(inout: links[cell])
      links[cell]++;
    }
    for (int chain = 1; chain <= count; chain++) {
      expectCount(chain, size / count);
    }
  }

  @Benchmark
  public void producer() {
    // #omp parallel
    // #omp single
    for (int r = 0; r < size; r++) {
      // #omp task
      cells[(Omp.getThreadNum() + 1) * APART]++;
    }
    for (int cell = 2; cell <= Omp.getMaxThreads(); cell++) {
      cells[APART] += cells[cell * APART];
      cells[cell * APART] = 0;
    }
    expectCount(1, size);
  }

  /** Checks a cell, and clears it for the next call. */
  private void expectCount(int cell, long count) {
    expect(cells[cell * APART], count);
    cells[cell * APART] = 0;
  }

  private static void expect(long found, long expected) {
    if (found != expected) {
      throw new IllegalStateException("found " + found + " in place of " + expected);
    }
  }
}
