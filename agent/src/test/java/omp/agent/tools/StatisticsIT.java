package omp.agent.tools;

import static omp.agent.tools.Programs.assertHolds;
import static omp.agent.tools.Programs.read;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import omp.agent.harness.Outcome;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatisticsIT {
  private static final int COUNT = 1;
  private static final int TOTAL = 5;

  private static final int IMBALANCE = 5;
  private static Programs programs;
  @TempDir Path folder;

  @BeforeAll
  static void compile(@TempDir Path shared) {
    programs = Programs.compile(shared, "Workloads.java");
  }

  private String report(String... workloads) {
    var arguments = Stream.concat(Stream.of("Workloads"), Stream.of(workloads));
    return programs
        .launch(folder, arguments.toArray(String[]::new))
        .env("KMP_STATS", "true")
        .run()
        .succeeded()
        .err();
  }

  /** Returns the first row of that name after the heading, without its padding. */
  private static List<String> row(String report, String heading, String name) {
    assertHolds(report, heading, "\n" + name + ",");
    String line =
        report
            .substring(report.indexOf(heading))
            .lines()
            .filter(text -> text.startsWith(name + ","))
            .findFirst()
            .orElseThrow();
    return Stream.of(line.split(",")).map(String::strip).toList();
  }

  private static double figure(String report, String heading, String name, int column) {
    String[] parts = (row(report, heading, name).get(column).replace("s", "") + " ").split(" ", 2);
    int prefix = "num kM".indexOf(parts[1].isEmpty() ? ' ' : parts[1].charAt(0)) - 3;
    return Double.parseDouble(parts[0]) * Math.pow(1000, prefix);
  }

  private static double onExit(String report, String name, int column) {
    return figure(report, "Statistics on exit", name, column);
  }

  @Test
  void everyConstructIsCounted() {
    String report = report("everything", "nested");
    Map.ofEntries(
            Map.entry("OMP_PARALLEL", 2),
            Map.entry("OMP_NESTED_PARALLEL", 2),
            Map.entry("OMP_LOOP_STATIC", 2),
            Map.entry("OMP_LOOP_DYNAMIC", 2),
            Map.entry("OMP_DISTRIBUTE", 2),
            Map.entry("OMP_CRITICAL", 2),
            Map.entry("OMP_SINGLE", 1),
            Map.entry("OMP_SECTIONS", 2),
            Map.entry("OMP_MASTER", 1),
            Map.entry("OMP_MASKED", 1),
            Map.entry("OMP_TEAMS", 1),
            Map.entry("OMP_set_lock", 6),
            Map.entry("OMP_test_lock", 1),
            Map.entry("OMP_BARRIER", 10),
            Map.entry("REDUCE_wait", 2),
            Map.entry("OMP_TASKYIELD", 1),
            Map.entry("OMP_TASKLOOP", 1),
            Map.entry("TASK_executed", 14),
            Map.entry("TASK_cancelled", 0),
            Map.entry("OMP_set_numthreads", 2),
            Map.entry("OMP_loop_dynamic_iterations", 100),
            Map.entry("OMP_loop_dynamic_total_iterations", 100),
            Map.entry("OMP_loop_static_iterations", 4),
            Map.entry("OMP_distribute_iterations", 6))
        .forEach((name, total) -> assertEquals(total, onExit(report, name, TOTAL), 1e-9, name));
    assertHolds(
        report, "# Hostname: ", "# KMP_BLOCKTIME: ", "Total_OMP_parallel,", "Hist_OMP_critical,");
    assertEquals(
        List.of("2", "2"),
        row(report, "By source", programs.at("Workloads.java", "critical")).subList(1, 3));
  }

  @Test
  void aReductionAtTheJoinIsCountedForEachThreadThatIsFoldedIn() {
    String report = report("reduced");
    assertEquals(2, onExit(report, "REDUCE_nowait", TOTAL));
    assertEquals(2, onExit(report, "OMP_reduction", COUNT));
  }

  @Test
  void exclusiveTimersAddUpToTheThreadsLives() {
    String report = report("everything", "failing", "dependent", "nested", "loop");
    double sum =
        report
            .lines()
            .filter(line -> line.startsWith("Total_") && !line.contains("thread_life"))
            .mapToDouble(line -> onExit(report, line.substring(0, line.indexOf(',')), TOTAL))
            .sum();
    assertEquals(onExit(report, "OMP_worker_thread_life", TOTAL), sum, 0.02 * sum);
  }

  @Test
  void anUnevenLoopIsFoundAndExplained() {
    String report =
        programs
            .launch(folder, "-XX:ActiveProcessorCount=2", "Workloads", "loop", "uneven")
            .env("KMP_STATS_THREADS", "yes")
            .env("KMP_STATS_CSV_FILE", "table.csv")
            .run()
            .succeeded()
            .err();
    String at = programs.at("Workloads.java", "uneven");
    assertHolds(report, "# Advice: thread 1 waited ", "% of " + at + "; try schedule(dynamic)");
    assertTrue(figure(report, "Thread 0", "OMP_loop_static", TOTAL) >= 0.6, report);
    assertTrue(figure(report, "Thread 1", "OMP_join_barrier", TOTAL) > 0.3, report);
    assertHolds(
        read(folder.resolve("table.csv")), at.replace(':', ',') + ",uneven,parallel for,3,2,");
  }

  @Test
  void tasksThatRunAtABarrierCountAsWorkThere() {
    String report = report("producer");
    List<String> single = row(report, "By source", programs.at("Workloads.java", "producer"));
    assertTrue(Integer.parseInt(single.get(IMBALANCE).replace("%", "")) < 45, report);
    assertTrue(onExit(report, "TASK_stolen", TOTAL) > 0, report);
  }

  @Test
  void reportsAndResetsWorkInMidRun() {
    String report = report("reportInside", "reset", "loop", "report", "loop", "loop");
    assertHolds(report, "\nInside\n");
    assertEquals(1, figure(report, "So far", "OMP_PARALLEL", TOTAL));
    assertEquals(3, onExit(report, "OMP_PARALLEL", TOTAL));
    assertEquals(6, onExit(report, "OMP_parallel", COUNT));
  }

  @Test
  void callersThatComeAndGoAreAllCounted() {
    assertEquals(600, onExit(report("callers"), "OMP_PARALLEL", TOTAL));
  }

  @Test
  void theFileIsNamedForTheProgramAndAppendedTo() throws IOException {
    programs
        .launch(folder, "Workloads", "loop", "report")
        .env("KMP_STATS_FILE", "%e-%p.txt")
        .run()
        .silent();
    try (Stream<Path> files = Files.list(folder)) {
      Path file = files.findFirst().orElseThrow();
      assertTrue(file.getFileName().toString().matches("Workloads-\\d+\\.txt"), file::toString);
      assertHolds(read(file), "So far", "Statistics on exit");
    }
  }

  @Test
  void unwritableFilesLeaveTheResultAndTheExitCodeAlone() {
    Outcome outcome =
        programs
            .launch(folder, "Workloads", "loop", "exit")
            .env("KMP_STATS_FILE", "missing/stats.txt")
            .env("KMP_STATS_HTML_FILE", "missing/page.html")
            .run()
            .said("Warning: KMP_STATS_FILE", "Warning: KMP_STATS_HTML_FILE", "Statistics on exit");
    assertEquals(7, outcome.exitCode());
    assertEquals("0 1\n", outcome.out());
  }

  @Test
  void nothingIsLoadedOrPrintedWhenOff() {
    programs
        .launch(
            folder,
            "-Xlog:class+load:file=classes.txt",
            "Workloads",
            "everything",
            "report",
            "reset",
            "control")
        .run()
        .silent()
        .printed("4950 2 4\n-2");
    String classes = read(folder.resolve("classes.txt"));
    assertHolds(classes, " omp.internal.hook.Hooks ");
    for (String name :
        List.of(
            "jdk.jfr.",
            "javax.management.",
            "java.lang.management.",
            "omp.tool.Tool ",
            "omp.debug.",
            "omp.internal.debug.",
            "omp.internal.stats.",
            "omp.internal.hook.Events")) {
      assertFalse(classes.contains(" " + name), name);
    }
  }
}
