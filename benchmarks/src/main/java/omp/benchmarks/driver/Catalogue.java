package omp.benchmarks.driver;

import static omp.benchmarks.driver.Contender.*;
import static omp.benchmarks.driver.Table.Comparison.over;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import omp.benchmarks.driver.Table.Comparison;
import omp.benchmarks.driver.Table.Measure;

/** Everything that is measured, with its peers and targets. */
final class Catalogue {
  static final int CPUS = Runtime.getRuntime().availableProcessors();

  private static final Comparison OVER_C = over("C", LIBOMP, LIBGOMP);
  private static final Comparison OVER_JAVA = over("Java", SERIAL, STREAM);
  private static final Comparison OVER_SERIAL = over("serial", SERIAL);
  private static final Comparison OVER_POOL = over("ForkJoinPool", FORK_JOIN);
  private static final int CALLS_OF_FIBONACCI_25 = 242_784;

  private Catalogue() {}

  static List<Table> tables() {
    return List.of(
        thrice(constructs()),
        thrice(settings()),
        thrice(tasks()),
        thrice(recursions()),
        thrice(scaling()),
        kernels(),
        shortLoops(),
        load(),
        startUp(),
        allocation(),
        limits());
  }

  /** Where the host puts a process's two threads changes these figures severalfold. */
  private static Table thrice(Table table) {
    table.rows().forEach(row -> row.turns = 3);
    return table;
  }

  private static Table constructs() {
    return timed(
        "constructs",
        List.of(OVER_C),
        construct("parallel", "parallel", 3_000).wanting(2.0),
        construct("reduction", "reduction", 3_000).wanting(2.0),
        construct("barrier", "barrier", 10_000).wanting(2.0),
        construct("single", "single", 10_000).wanting(2.0),
        construct("critical", "critical", 100_000).wanting(2.0),
        construct("dynamic", "dynamic", 200_000).wanting(2.0),
        construct("dynamic with a call", "dynamicCall", 200_000).wanting(2.0),
        construct("atomic", "atomic", 100_000).wanting(1.0),
        construct("ordered", "ordered", 10_000).wanting(1.0),
        construct("lock", "lock", 100_000).wanting(1.0),
        construct("sections", "sections", 5_000).wanting(1.0),
        construct("collapse", "collapse", 100_000).wanting(1.0),
        construct("for-each", "forEach", 100_000).wanting(1.0),
        construct("array reduction", "arrayReduction", 1_000).wanting(1.0),
        construct("dependent task", "dependent", 4_800).wanting(2.0));
  }

  private static Table settings() {
    return timed(
        "settings",
        List.of(over("libomp", LIBOMP)),
        construct("pinned, noreset", "parallel", 3_000)
            .with("KMP_AFFINITY", "noreset,compact")
            .wanting(2.0),
        construct("pinned", "parallel", 3_000).with("KMP_AFFINITY", "compact"),
        construct("no block time", "parallel", 300).with("KMP_BLOCKTIME", "0").wanting(1.0));
  }

  private static Table tasks() {
    Row fibonacci = new Row("fibonacci", "Fibonacci", 25).per(CALLS_OF_FIBONACCI_25);
    return timed("tasks", List.of(OVER_POOL, OVER_C), fibonacci.wanting(2.0, 2.0));
  }

  private static Table recursions() {
    double scaling = 0.9 * CPUS;
    return timed(
        "recursions",
        List.of(OVER_SERIAL, OVER_POOL, OVER_C),
        new Row("n-queens", "Queens", 11).wanting(scaling, 1.0),
        new Row("merge sort", "MergeSort", 500_000).wanting(scaling, 1.0),
        new Row("unbalanced tree", "Tree", 4_000).wanting(scaling, 1.0));
  }

  private static Table scaling() {
    int length = 5_000_000;
    double scaling = 0.95 * CPUS;
    return timed(
        "scaling",
        List.of(OVER_SERIAL),
        new Row("one thread", "Hashes", length).onThreads(1).wanting(0.97),
        new Row("pragma", "Hashes", length).wanting(scaling),
        new Row("marker", "MarkedHashes", length).wanting(scaling),
        new Row("woven", "Hashes", length).withNoAgent().wanting(scaling),
        new Row("woven simd", "Dot", 100_000).withNoAgent());
  }

  private static Table kernels() {
    List<Row> rows = new ArrayList<>();
    addKernel(rows, "dot product", "Dot", 2_000, 100_000, 10_000_000);
    addKernel(rows, "triad", "Triad", 2_000, 100_000, 10_000_000);
    addKernel(rows, "jacobi", "Jacobi", 64, 320, 3_000);
    addKernel(rows, "conjugate gradient", "ConjugateGradient", 1_000, 30_000, 500_000);
    addKernel(rows, "matrix product", "MatrixProduct", 48, 200, 600);
    addKernel(rows, "n-body", "Bodies", 100, 1_000, 4_000);
    addKernel(rows, "mandelbrot", "Mandelbrot", 16, 128, 640);
    addKernel(rows, "histogram", "Histogram", 2_000, 100_000, 10_000_000);
    addKernel(rows, "prefix sum", "PrefixSum", 2_000, 100_000, 10_000_000);
    addKernel(rows, "k-means", "Means", 100, 3_000, 100_000);
    addKernel(rows, "skewed loop", "Skewed", 500, 20_000, 1_000_000);
    return new Table("kernels", Measure.TIME, List.of(OVER_JAVA, over("C", LIBOMP)), rows);
  }

  private static void addKernel(List<Row> rows, String label, String workload, int... sizes) {
    for (int size : sizes) {
      rows.add(sized(label, workload, size).wanting(0.9));
    }
  }

  private static Table shortLoops() {
    List<Row> rows = new ArrayList<>();
    int[] sizes = {10, 100, 1_000, 10_000, 100_000, 1_000_000, 100_000_000};
    addKernel(rows, "scale", "Scale", sizes);
    addKernel(rows, "roots", "Roots", sizes);
    return new Table("lengths", Measure.TIME, List.of(OVER_JAVA), rows);
  }

  private static Table load() {
    List<Row> rows = new ArrayList<>();
    for (String shape : List.of("loop", "steps")) {
      String workload = shape.equals("loop") ? "Roots" : "Steps";
      int size = shape.equals("loop") ? 20_000 : 10_000;
      rows.add(new Row(shape + ", 2x threads", workload, size).onThreads(2 * CPUS));
      rows.add(new Row(shape + ", 8x threads", workload, size).onThreads(8 * CPUS));
      rows.add(new Row(shape + ", busy neighbours", workload, size).besideBusyProcesses());
    }
    // Longer than the 200 ms for which libomp's workers spin.
    rows.add(new Row("loop, workers asleep", "Roots", 20_000).afterPause(250));
    rows.replaceAll(row -> row.wanting(2.0, 1.0));
    return new Table("load", Measure.TIME, List.of(OVER_C, over("streams", STREAM)), rows);
  }

  private static Table startUp() {
    return new Table(
        "start-up",
        Measure.START_UP,
        List.of(over("empty agent", EMPTY_AGENT)),
        List.of(
            new Row("one region", "OneRegion", 0).wanting(0.5),
            new Row("one region, woven", "OneRegion", 0).withNoAgent().wanting(0.5),
            new Row("short simd run", "ShortSimd", 0),
            sized("unmarked classes", "ManyClasses", 3_000).wanting(1 / 1.05)));
  }

  private static Table allocation() {
    return new Table(
        "allocation",
        Measure.ALLOCATION,
        List.of(),
        List.of(
            construct("parallel", "parallel", 3_000),
            construct("reduction", "reduction", 3_000),
            new Row("parallel for", "Roots", 20_000),
            construct("private 8 KiB array", "privateCopy", 1_000)));
  }

  private static Table limits() {
    return timed(
        "limits",
        List.of(),
        construct("100 million tasks in a 64 MB heap", "producer", 100_000_000).inHeap("64m"),
        construct("chain of a million dependences", "chain", 1_000_000));
  }

  private static Row construct(String label, String method, int repeats) {
    return new Row(label, method, repeats).per(repeats);
  }

  private static Row sized(String label, String benchmark, int size) {
    return new Row(String.format(Locale.ROOT, "%s, %,d", label, size), benchmark, size);
  }

  private static Table timed(String name, List<Comparison> comparisons, Row... rows) {
    return new Table(name, Measure.TIME, comparisons, List.of(rows));
  }
}
