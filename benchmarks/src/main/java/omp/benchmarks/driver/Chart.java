package omp.benchmarks.driver;

import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Draws each row's speed-up in its table's first comparison, as bars on a logarithmic axis. */
final class Chart {
  private static final List<String> CHARTED = List.of("constructs", "tasks", "kernels", "load");
  private static final List<String> COLOURS = List.of("#0072b2", "#e69f00", "#009e73");
  private static final int WIDTH = 760;
  private static final int TOP = 44;
  private static final int LINE = 16;
  private static final int PARITY_X = 340;
  private static final int PIXELS_PER_DOUBLING = 72;
  private static final int LEAST_POWER = -2;
  private static final int GREATEST_POWER = 5;

  private final StringBuilder shapes = new StringBuilder();
  private final List<Results> all;
  private int y = TOP;

  private Chart(Collection<Results> all) {
    this.all = List.copyOf(all);
  }

  static String draw(List<Table> tables, Collection<Results> all) {
    Chart chart = new Chart(all);
    tables.stream().filter(table -> CHARTED.contains(table.name())).forEach(chart::addTable);
    return chart.finish();
  }

  private void addTable(Table table) {
    y += LINE;
    text(8, y, "font-weight='bold'", table.name() + ", " + table.comparisons().get(0).heading());
    y += LINE / 2;
    for (Row row : table.rows()) {
      text(8, y + LINE - 6, "", row.label);
      double height = (LINE - 4.0) / all.size();
      for (int i = 0; i < all.size(); i++) {
        double speedUp = all.get(i).speedUp(table.id(row), table.comparisons().get(0));
        if (!Double.isNaN(speedUp)) {
          double x = x(Math.log(speedUp) / Math.log(2));
          box(Math.min(x, PARITY_X), y + i * height, Math.abs(x - PARITY_X), height, colour(i));
        }
      }
      y += LINE;
    }
  }

  private String finish() {
    String bars = shapes.toString();
    shapes.setLength(0);
    box(0, 0, WIDTH, y + LINE, "white");
    for (int power = LEAST_POWER; power <= GREATEST_POWER; power++) {
      box(x(power), TOP, 1, y - TOP, power == 0 ? "black" : "#ddd");
      String label = power < 0 ? "1/" + (1 << -power) : (1 << power) + "x";
      text(x(power), TOP - 6, "text-anchor='middle'", label);
    }
    text(8, LINE, "", "Speed-up over the fastest peer; a bar to the left is a loss");
    for (int i = 0; i < all.size(); i++) {
      text(WIDTH - 220 + 70 * i, LINE, "fill='" + colour(i) + "'", "■ JDK " + all.get(i).jdk);
    }
    return "<svg xmlns='http://www.w3.org/2000/svg' width='%s' height='%s'"
            .formatted(WIDTH, y + LINE)
        + " font-family='sans-serif' font-size='12'>\n"
        + shapes
        + bars
        + "</svg>\n";
  }

  private static double x(double power) {
    return PARITY_X + PIXELS_PER_DOUBLING * Math.max(LEAST_POWER, Math.min(GREATEST_POWER, power));
  }

  private static String colour(int index) {
    return COLOURS.get(index % COLOURS.size());
  }

  private void box(double x, double top, double width, double height, String fill) {
    shapes.append(
        String.format(
            Locale.ROOT,
            "<rect x='%.0f' y='%.0f' width='%.0f' height='%.0f' fill='%s'/>\n",
            x,
            top,
            width,
            height,
            fill));
  }

  private void text(double x, int baseline, String attributes, String text) {
    shapes.append(
        String.format(
            Locale.ROOT, "<text x='%.0f' y='%d' %s>%s</text>\n", x, baseline, attributes, text));
  }
}
