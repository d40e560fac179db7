package omp.benchmarks;

import omp.Omp;
import omp.benchmarks.workload.Workload;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Times one form of a {@link Workload}, and then checks what its hot code left behind. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class WorkloadBenchmark {
  private static final long WARM_UP_NANOS = 1_000_000_000;

  @Param("Dot")
  public String name;

  @Param("100000")
  public int size;

  /** The size of teams, or 0 for the default. */
  @Param("0")
  public int threads;

  /** How long workers are left idle before each iteration; meant for single-shot mode. */
  @Param("0")
  public int pauseMillis;

  private Workload workload;

  @Setup
  public void create(BenchmarkParams params) {
    workload = Workload.create(name, size);
    if (threads > 0) {
      Omp.setNumThreads(threads);
    }
    // Single shots are too few to get anything compiled.
    Runnable form = params.getBenchmark().endsWith("omp") ? workload::omp : workload::pool;
    long start = System.nanoTime();
    while (pauseMillis > 0 && System.nanoTime() - start < WARM_UP_NANOS) {
      form.run();
    }
  }

  @Setup(Level.Iteration)
  public void pause() throws InterruptedException {
    Thread.sleep(pauseMillis);
  }

  @Benchmark
  public void serial() {
    workload.serial();
  }

  @Benchmark
  public void pool() {
    workload.pool();
  }

  @Benchmark
  public void omp() {
    workload.omp();
  }

  @TearDown
  public void verify() {
    workload.verify(workload.checksum());
  }
}
