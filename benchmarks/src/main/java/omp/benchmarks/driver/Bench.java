package omp.benchmarks.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** What {@code scripts/bench} starts, in the project's root, with an empty folder to build in. */
public final class Bench {
  private static final Path RESULTS = Path.of("benchmarks/results");
  private static final Path PAGE = Path.of("docs/performance.md");
  private static final Path CHART = Path.of("docs/performance.svg");

  private final List<Table> tables = Catalogue.tables();
  private final Workshop workshop;
  private boolean failed;

  private Bench(Path scratch) {
    workshop = new Workshop(Path.of("").toAbsolutePath(), scratch);
  }

  /** Exits with 1 if a benchmark failed or gave a wrong result, and with 2 on bad arguments. */
  public static void main(String[] args) throws IOException {
    Bench bench = new Bench(Path.of(args[0]));
    List<String> parts = new ArrayList<>(Arrays.asList(args).subList(1, args.length));
    boolean list = parts.removeIf("--list"::equals);
    boolean trial = parts.removeIf("--trial"::equals);
    for (String part : parts) {
      if (bench.ids().noneMatch(id -> selects(List.of(part), id))) {
        System.err.println(
            "bench: there is no part or option " + part + "; see --help and --list.");
        System.exit(2);
      }
    }
    if (list) {
      bench.ids().filter(id -> selects(parts, id)).forEach(System.out::println);
    } else {
      bench.run(parts, !trial);
    }
    System.exit(bench.failed ? 1 : 0);
  }

  /** A part is one or more whole steps of a row's path; with no part, every row is selected. */
  static boolean selects(List<String> parts, String id) {
    String path = "/" + id.toLowerCase(Locale.ROOT) + "/";
    return parts.isEmpty()
        || parts.stream()
            .map(part -> ("/" + part + "/").toLowerCase(Locale.ROOT).replace("//", "/"))
            .anyMatch(path::contains);
  }

  private Stream<String> ids() {
    return tables.stream().flatMap(table -> table.rows().stream().map(table::id));
  }

  private void run(List<String> parts, boolean record) throws IOException {
    Map<String, Results> all = Results.readAll(RESULTS);
    Results results = all.computeIfAbsent("" + Runtime.version().feature(), Results::new);
    results.machine = machine();
    for (Table table : tables) {
      String header = "\n" + Page.header(table);
      for (Row row : table.rows()) {
        if (selects(parts, table.id(row))) {
          results.put(table.id(row), measure(table, row));
          System.out.print(header + Page.line(table, row, results));
          header = "";
          if (record) {
            results.write(RESULTS);
            Files.writeString(PAGE, Page.fill(Files.readString(PAGE), tables, all.values()));
            Files.writeString(CHART, Chart.draw(tables, all.values()));
          }
        }
      }
    }
  }

  private Map<Contender, Double> measure(Table table, Row row) {
    Map<Contender, Double> values = new EnumMap<>(Map.of(Contender.OMP, Double.NaN));
    SteadyState steady = new SteadyState(workshop);
    try {
      switch (table.measure()) {
        case START_UP -> values.putAll(new StartUp(workshop).time(row));
        case ALLOCATION -> values.put(Contender.OMP, steady.allocation(row));
        case TIME -> {
          Map<Contender, Double> best = new EnumMap<>(Contender.class);
          for (int turn = 0; turn < row.turns; turn++) {
            for (Contender contender : table.contenders()) {
              best.merge(contender, steady.time(row, contender), Math::min);
            }
          }
          values.putAll(best);
        }
      }
    } catch (IOException | RunnerException | IllegalStateException e) {
      System.err.println("bench: " + table.id(row) + " failed:");
      e.printStackTrace(System.err);
      failed = true;
    }
    return values;
  }

  private static String machine() throws IOException {
    Path cpuInfo = Path.of("/proc/cpuinfo");
    String cpu =
        (Files.exists(cpuInfo) ? Files.readAllLines(cpuInfo) : List.<String>of())
            .stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    return String.format(
        Locale.ROOT,
        "%d CPUs, %s, %s; Java %s, clang %s, gcc %s",
        Catalogue.CPUS,
        cpu,
        System.getProperty("os.name"),
        System.getProperty("java.version"),
        version(Contender.LIBOMP),
        version(Contender.LIBGOMP));
  }

  private static String version(Contender runtime) throws IOException {
    return Workshop.run(Workshop.command(Workshop.compiler(runtime), "-dumpversion"));
  }
}
