package omp.internal.stats;

import static omp.internal.stats.Numbers.percent;
import static omp.internal.stats.Numbers.si;

import java.util.List;

/** The report in libomp's layout: aligned, comma-separated tables under {@code #} header lines. */
final class TextReport {
  private final StringBuilder text = new StringBuilder();

  private TextReport() {}

  static String of(Profile profile, RunInfo run, String heading, boolean perThread) {
    TextReport report = new TextReport();
    run.header().forEach((name, value) -> report.line("# " + name + ": " + oneLine(value)));
    report.line(Csv.cell(heading));
    if (perThread) {
      profile.threads().forEach(report::thread);
    }
    report.aggregate(profile.aggregate());
    report.locations(profile.rows());
    for (String advice : Advice.of(profile.rows(), profile.elapsed(), run.processors())) {
      report.line("# Advice: " + oneLine(advice));
    }
    if (profile.eventLimit() > 0) {
      report.line("# " + profile.timelineNote());
    }
    report.line("");
    return report.text.toString();
  }

  private void thread(ThreadProfile thread) {
    line("Thread " + thread.id());
    line("# Name: " + oneLine(thread.name()));
    timers(thread.tally());
    line("");
    row("Counter", List.of("Count"));
    for (Counter counter : Counter.values()) {
      row(counter.name(), List.of(si((double) thread.tally().counters[counter.ordinal()]) + " "));
    }
    line("");
  }

  private void aggregate(Aggregate aggregate) {
    line("Aggregate for all threads");
    timers(aggregate.all);
    for (Timer timer : Timer.ALL) {
      if (timer.isTime()) {
        samples("Total_" + timer, aggregate.totals.samples(timer), true);
      }
    }
    line("");
    row("Counter", List.of("ThreadCount", "Min", "Mean", "Max", "Total", "SD"));
    for (Counter counter : Counter.values()) {
      samples(counter.name(), aggregate.counters[counter.ordinal()], false);
    }
    line("");
    histograms(aggregate.all);
  }

  private void timers(Tally tally) {
    row("Timer", List.of("SampleCount", "Min", "Mean", "Max", "Total", "SD"));
    for (Timer timer : Timer.ALL) {
      samples(timer.name(), tally.samples(timer), timer.isTime());
    }
  }

  private void samples(String name, Samples of, boolean time) {
    row(
        name,
        List.of(
            figure((double) of.count(), false),
            figure(of.min(), time),
            figure(of.mean(), time),
            figure(of.max(), time),
            figure(of.total(), time),
            figure(of.deviation(), time)));
  }

  private void histograms(Tally tally) {
    row("Histogram", List.of("From", "Count", "Total"));
    for (Timer timer : Timer.ALL) {
      Samples samples = tally.samples(timer);
      for (int decade = 0; decade < Samples.DECADES; decade++) {
        if (samples.countIn(decade) > 0) {
          double from = decade == 0 ? 0 : Math.pow(10, decade - 1);
          row(
              "Hist_" + timer,
              List.of(
                  figure(from, timer.isTime()),
                  figure((double) samples.countIn(decade), false),
                  figure(samples.totalIn(decade), timer.isTime())));
        }
      }
    }
    line("");
  }

  private void locations(List<SiteRow> rows) {
    line("By source location");
    row(
        "Location",
        List.of(
            "Calls",
            "Threads",
            "Time",
            "Mean",
            "Imbalance",
            "Waiting",
            "Overhead",
            "Directive",
            "Method"));
    for (SiteRow row : rows) {
      row(
          Csv.cell(row.location().toString()),
          List.of(
              Long.toString(row.calls()),
              Integer.toString(row.threads()),
              figure((double) row.time(), true),
              figure(row.meanTime(), true),
              percent(row.imbalance()),
              percent(row.waiting()),
              percent(row.share(Activity.OVERHEAD)),
              row.location().directive(),
              Csv.cell(row.location().method())));
    }
  }

  private static String figure(double value, boolean time) {
    return time ? si(value / 1e9) + "s" : si(value) + " ";
  }

  private void row(String name, List<String> cells) {
    text.append(name).append(',');
    int used = name.length();
    int column = 37;
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      column += 12;
      // A quoted cell must follow its comma at once.
      int padding = cell.startsWith("\"") ? 0 : Math.max(1, column - used - cell.length());
      text.append(" ".repeat(padding)).append(cell).append(i < cells.size() - 1 ? "," : "");
      used += padding + cell.length();
    }
    line("");
  }

  private void line(String line) {
    text.append(line).append(System.lineSeparator());
  }

  /** For a {@code #} line, which cannot be quoted: no formula may start after a comma in it. */
  private static String oneLine(String text) {
    return Csv.printable(text).replaceAll(",(?=[\\s\"]*[=+\\-@])", ",'");
  }
}
