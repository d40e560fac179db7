package omp.benchmarks.driver;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import omp.benchmarks.driver.Table.Comparison;
import omp.benchmarks.driver.Table.Measure;

/** Writes figures as Markdown, between a page's {@code <!-- NAME -->} and {@code <!-- end -->}. */
final class Page {
  private static final String END = "<!-- end -->";
  private static final List<String> UNITS = List.of("ns", "µs", "ms", "s");

  private Page() {}

  static String fill(String page, List<Table> tables, Collection<Results> all) {
    String machines =
        all.stream()
            .map(each -> "- JDK " + each.jdk + ": " + each.machine + "\n")
            .collect(joining());
    String filled = replace(replace(page, "machines", machines), "summary", summary(tables, all));
    filled = replace(filled, "transfers", Transfers.table());
    for (Table table : tables) {
      StringBuilder text = new StringBuilder(header(table));
      for (Row row : table.rows()) {
        for (Results results : all) {
          text.append(results.has(table.id(row)) ? line(table, row, results) : "");
        }
      }
      filled = replace(filled, table.name(), text.toString());
    }
    return filled;
  }

  static String header(Table table) {
    List<String> cells = new ArrayList<>(List.of(table.name(), "JDK"));
    table.contenders().forEach(contender -> cells.add(contender.heading));
    table.comparisons().forEach(comparison -> cells.add(comparison.heading()));
    return cells(cells) + "|---" + "|--:".repeat(cells.size() - 1) + "|\n";
  }

  static String line(Table table, Row row, Results results) {
    String id = table.id(row);
    List<String> cells = new ArrayList<>(List.of(row.label, results.jdk));
    for (Contender contender : table.contenders()) {
      cells.add(amount(results.value(id, contender), table.measure()));
    }
    for (int i = 0; i < table.comparisons().size(); i++) {
      double speedUp = results.speedUp(id, table.comparisons().get(i));
      String target = " (target " + ratio(row.target(i)) + ")";
      cells.add(speedUp < row.target(i) ? "**" + ratio(speedUp) + "**" + target : ratio(speedUp));
    }
    return cells(cells);
  }

  private static String summary(List<Table> tables, Collection<Results> all) {
    List<String> headings = new ArrayList<>(List.of("Geometric mean of speed-ups"));
    all.forEach(results -> headings.add("JDK " + results.jdk));
    StringBuilder text = new StringBuilder(cells(headings));
    text.append("|---").append("|--:".repeat(all.size())).append("|\n");
    for (Table table : tables) {
      for (Comparison comparison : table.comparisons()) {
        List<String> cells = new ArrayList<>(List.of(table.name() + ", " + comparison.heading()));
        all.forEach(results -> cells.add(ratio(results.geometricMean(table, comparison))));
        text.append(cells(cells));
      }
    }
    return text.toString();
  }

  private static String amount(double value, Measure measure) {
    if (Double.isNaN(value)) {
      return "failed";
    } else if (measure == Measure.ALLOCATION) {
      return String.format(Locale.ROOT, "%,.0f bytes", value);
    }
    int unit = (int) Math.max(0, Math.min(UNITS.size() - 1, Math.log10(value) / 3));
    BigDecimal scaled = new BigDecimal(value / Math.pow(1000, unit), new MathContext(3));
    return scaled.toPlainString() + " " + UNITS.get(unit);
  }

  static String ratio(double value) {
    return Double.isNaN(value) ? "none" : String.format(Locale.ROOT, "%.2fx", value);
  }

  private static String cells(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String replace(String page, String name, String text) {
    String marker = "<!-- " + name + " -->";
    int start = page.indexOf(marker);
    int end = page.indexOf(END, start);
    if (start < 0 || end < 0) {
      throw new IllegalArgumentException("the page needs " + marker + ", and then " + END);
    }
    return page.substring(0, start) + marker + "\n\n" + text + "\n" + page.substring(end);
  }
}
