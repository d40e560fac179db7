package omp.benchmarks.driver;

import static org.openjdk.jmh.runner.options.TimeValue.milliseconds;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import omp.benchmarks.ConstructBenchmark;
import omp.benchmarks.WorkloadBenchmark;
import omp.benchmarks.workload.Workload;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/** Measures hot code: Java in a JVM that JMH forks, and C in its twin. */
final class SteadyState {
  private static final String CLASS_PATH = "java.class.path";

  /** Newer JDKs warn of the way JMH uses Unsafe, and of JNA. */
  private static final List<String> NO_WARNINGS =
      List.of("-Dsun.misc.unsafe.memory.access=allow", "--enable-native-access=ALL-UNNAMED");

  private final Workshop workshop;

  SteadyState(Workshop workshop) {
    this.workshop = workshop;
  }

  /** Returns the time of one operation, in nanoseconds. */
  double time(Row row, Contender contender) throws IOException, RunnerException {
    List<Process> neighbours = new ArrayList<>();
    try {
      while (row.neighbours && neighbours.size() < Catalogue.CPUS) {
        neighbours.add(Workshop.command(workshop.twin(Contender.LIBOMP), "spin").start());
      }
      if (contender == Contender.LIBOMP || contender == Contender.LIBGOMP) {
        return timeTwin(row, contender) / (double) row.operations;
      }
      RunResult result = run(row, contender, options(row, contender));
      Statistics times = result.getPrimaryResult().getStatistics();
      return (row.isUnderLoad() ? times.getPercentile(50) : times.getMin())
          / (double) row.operations;
    } finally {
      neighbours.forEach(Process::destroy);
    }
  }

  /** Returns the bytes that all threads together allocate in one operation. */
  double allocation(Row row) throws IOException, RunnerException {
    ChainedOptionsBuilder options = options(row, Contender.OMP).addProfiler(GCProfiler.class);
    var results = run(row, Contender.OMP, options).getSecondaryResults();
    return Objects.requireNonNull(results.get("gc.alloc.rate.norm")).getScore()
        / (double) row.operations;
  }

  private double timeTwin(Row row, Contender runtime) throws IOException {
    ProcessBuilder twin =
        Workshop.command(workshop.twin(runtime), row.benchmark, row.size, row.pauseMillis);
    if (row.threads > 0) {
      twin.environment().put("OMP_NUM_THREADS", String.valueOf(row.threads));
    }
    twin.environment().putAll(row.settings);
    String[] output = Workshop.run(twin).split(" ", -1);
    if (!row.isConstruct()) {
      Workload.create(row.benchmark, row.size).verify(Double.parseDouble(output[2]));
    }
    return Double.parseDouble(output[row.isUnderLoad() ? 1 : 0]);
  }

  /** JMH gives its forks the class path that this property has. */
  private RunResult run(Row row, Contender contender, ChainedOptionsBuilder options)
      throws IOException, RunnerException {
    String classPath = System.getProperty(CLASS_PATH);
    try {
      if (row.woven && contender == Contender.OMP) {
        Path woven = workshop.woven("woven", workshop.module.resolve("target/classes"));
        System.setProperty(CLASS_PATH, woven + File.pathSeparator + classPath);
      }
      return new Runner(options.build()).runSingle();
    } finally {
      System.setProperty(CLASS_PATH, classPath);
    }
  }

  private ChainedOptionsBuilder options(Row row, Contender contender) {
    boolean omp = contender == Contender.OMP;
    // A small young generation is soon reused, so first touches of memory are not what is timed.
    List<String> flags = new ArrayList<>(List.of("-Xmn32m", "-Xmx" + row.heap));
    flags.addAll(NO_WARNINGS);
    if (omp && !row.woven) {
      flags.add("-javaagent:" + workshop.agentJar + "=strict");
    } else if (row.threads > 1) {
      flags.add("-Djava.util.concurrent.ForkJoinPool.common.parallelism=" + (row.threads - 1));
    }
    row.settings.forEach(
        (name, value) ->
            flags.add("-D" + name.toLowerCase(Locale.ROOT).replace('_', '.') + "=" + value));
    String form = omp ? "omp" : contender == Contender.SERIAL ? "serial" : "pool";
    String method =
        row.isConstruct()
            ? ConstructBenchmark.class.getName() + "." + row.benchmark
            : WorkloadBenchmark.class.getName() + "." + form;
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(method + "$")
            .param("name", row.benchmark)
            .param("size", String.valueOf(row.size))
            .param("threads", String.valueOf(omp ? row.threads : 0))
            .param("pauseMillis", String.valueOf(row.pauseMillis))
            .jvmArgs(flags.toArray(String[]::new))
            .forks(1)
            .timeUnit(TimeUnit.NANOSECONDS)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    if (row.pauseMillis > 0) {
      return options.mode(Mode.SingleShotTime).warmupIterations(1).measurementIterations(9);
    }
    if (row.operations >= 1_000_000) {
      return options.mode(Mode.SingleShotTime).warmupIterations(0).measurementIterations(1);
    }
    return options
        .mode(Mode.AverageTime)
        .warmupIterations(omp && !row.isConstruct() ? 4 : 2)
        .warmupTime(milliseconds(500))
        .measurementIterations(5)
        .measurementTime(milliseconds(100));
  }
}
