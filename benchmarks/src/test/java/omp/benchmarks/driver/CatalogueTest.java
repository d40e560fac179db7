package omp.benchmarks.driver;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import omp.benchmarks.ConstructBenchmark;
import omp.benchmarks.workload.Workload;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The build runs these under the agent, in strict mode, with three threads. */
class CatalogueTest {
  private static final List<Table> TABLES = Catalogue.tables();

  static Stream<String> benchmarks() {
    return TABLES.stream()
        .filter(table -> table.measure() != Table.Measure.START_UP)
        .flatMap(table -> table.rows().stream())
        .map(row -> row.benchmark)
        .distinct();
  }

  @ParameterizedTest
  @MethodSource("benchmarks")
  void everyFormGivesTheRightResult(String name) throws ReflectiveOperationException {
    if (new Row("", name, 0).isConstruct()) {
      ConstructBenchmark constructs = new ConstructBenchmark();
      constructs.size = 400;
      constructs.fill();
      ConstructBenchmark.class.getMethod(name).invoke(constructs);
      return;
    }
    int size = Map.of("Fibonacci", 15, "Queens", 7).getOrDefault(name, 131);
    Workload omp = Workload.create(name, size);
    Workload pool = Workload.create(name, size);
    omp.omp();
    pool.pool();
    omp.verify(omp.checksum());
    omp.verify(pool.checksum());
    assertThrows(IllegalStateException.class, () -> omp.verify(0));
  }

  @Test
  void criticalPathsGrowWithTheLogarithmOfTheTeam() {
    assertArrayEquals(new int[] {1, 1, 1, 2}, new Transfers(2, true).counts());
    assertArrayEquals(new int[] {3, 3, 6, 6}, new Transfers(512, true).counts());
    assertEquals(7 * 3, new Transfers(512, false).counts()[1]);
  }

  @Test
  void partsAreWholeSteps() {
    assertTrue(Bench.selects(List.of(), "lengths/scale/100"));
    assertTrue(Bench.selects(List.of("load", "Lengths/"), "lengths/scale/100"));
    assertTrue(Bench.selects(List.of("scale/100"), "lengths/scale/100"));
    assertFalse(Bench.selects(List.of("scale/10"), "lengths/scale/100"));
  }

  @Test
  void figuresReachThePageAndAMissIsMarked(@TempDir Path folder) throws IOException {
    Results results = new Results("17");
    results.put(
        "constructs/barrier",
        Map.of(Contender.OMP, 100.0, Contender.LIBOMP, 150.0, Contender.LIBGOMP, 2500.0));
    results.write(folder);
    var all = Results.readAll(folder).values();
    String page = Page.fill(Files.readString(Path.of("../docs/performance.md")), TABLES, all);
    String line = "| barrier | 17 | 100 ns | 150 ns | 2.5 µs | **1.50x** (target 2.00x) |";
    assertTrue(page.contains(line), page);
    assertEquals(page, Page.fill(page, TABLES, all));
    assertTrue(Chart.draw(TABLES, all).contains("width='42'"));
  }
}
