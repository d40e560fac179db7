package omp.benchmarks.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import omp.benchmarks.driver.Table.Comparison;

/**
 * The latest figures for one JDK. The file has a line that describes the machine, and then lines of
 * row, contender and value. A row is always replaced whole, so its ratios come from one run.
 */
final class Results {
  final String jdk;
  String machine = "";

  private final Map<String, Map<Contender, Double>> rows = new TreeMap<>();

  Results(String jdk) {
    this.jdk = jdk;
  }

  /** Returns what a folder holds, by JDK. */
  static Map<String, Results> readAll(Path folder) throws IOException {
    Map<String, Results> all = new TreeMap<>();
    try (var files = Files.newDirectoryStream(Files.createDirectories(folder), "jdk*.tsv")) {
      for (Path file : files) {
        Results results = new Results(file.getFileName().toString().replaceAll("\\D", ""));
        List<String> lines = Files.readAllLines(file);
        results.machine = lines.get(0);
        for (String line : lines.subList(1, lines.size())) {
          String[] cells = line.split("\t", -1);
          results
              .rows
              .computeIfAbsent(cells[0], id -> new EnumMap<>(Contender.class))
              .put(Contender.valueOf(cells[1]), Double.valueOf(cells[2]));
        }
        all.put(results.jdk, results);
      }
    }
    return all;
  }

  void write(Path folder) throws IOException {
    List<String> lines = new ArrayList<>(List.of(machine));
    rows.forEach(
        (id, values) ->
            values.forEach(
                (contender, value) ->
                    lines.add(id + "\t" + contender + "\t" + value.floatValue())));
    Files.write(folder.resolve("jdk" + jdk + ".tsv"), lines);
  }

  void put(String id, Map<Contender, Double> values) {
    rows.put(id, new EnumMap<>(values));
  }

  boolean has(String id) {
    return rows.containsKey(id);
  }

  /** Returns NaN where the run failed or was not made. */
  double value(String id, Contender contender) {
    return rows.getOrDefault(id, Map.of()).getOrDefault(contender, Double.NaN);
  }

  double speedUp(String id, Comparison comparison) {
    double best =
        comparison.peers().stream().mapToDouble(peer -> value(id, peer)).min().orElseThrow();
    return best / value(id, Contender.OMP);
  }

  /** Returns NaN unless every row has been measured. */
  double geometricMean(Table table, Comparison comparison) {
    return Math.exp(
        table.rows().stream()
            .mapToDouble(row -> Math.log(speedUp(table.id(row), comparison)))
            .average()
            .orElseThrow());
  }
}
