package omp.internal.stats;

import java.io.IOException;
import java.io.Writer;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The timeline as libomp writes it: a table of events, and a ploticus script that draws it. */
final class Ploticus {
  /** What ploticus takes without options: rows from a file, and lines in a script. */
  private static final int MOST_ROWS = 9_000;

  private static final int MOST_INLINE_ROWS = 4_000;

  /** A script cannot quote a file name, so only these are put in one. */
  private static final String PLAIN_NAME = "(?!.*//)[\\w./\\\\:][\\w./\\\\:+ -]*(?<![ \\\\])";

  private Ploticus() {}

  static void writeEvents(Profile profile, Writer out) throws IOException {
    for (ThreadProfile thread : profile.threads()) {
      // Backwards, so that each bar comes before the narrower ones that are drawn over it.
      for (int i = thread.timeline().size() - 1; i >= 0; i--) {
        Span span = thread.timeline().get(i);
        if (isDrawn(span)) {
          out.write(row(thread, span));
        }
      }
    }
  }

  static void writeScript(Profile profile, String eventsFile, Writer out) throws IOException {
    long rows =
        profile.threads().stream()
            .flatMap(thread -> thread.timeline().stream())
            .filter(Ploticus::isDrawn)
            .count();
    boolean direct = rows > 0 && rows <= MOST_ROWS && eventsFile.matches(PLAIN_NAME);
    long lastThread = profile.threads().stream().mapToLong(ThreadProfile::id).max().orElse(0);
    double height = Math.min(1.4 * (double) (lastThread + 1), 20);
    out.write(
        String.format(
            Locale.ROOT,
            """
            // Draw with: ploticus -png -o events.png THIS_FILE
            #proc page
              pagesize: 15 %.1f

            #proc getdata
              delim: space
              %s

            #proc areadef
              title: OpenMP threads%s
              titledetails: align=C size=14
              rectangle: 1 1 12 %.1f
              xrange: 0 %s
              yrange: -0.5 %d.5
              xaxis.stubs: inc
              xaxis.label: Time (ms)
              yaxis.stubs: inc %d
              yaxis.stubrange: 0
              yaxis.label: Thread

            #proc bars
              horizontalbars: yes
              locfield: 1
              segmentfields: 2 3
              barwidthfield: 4
              exactcolorfield: 5
              outline: no
              select: @@6 != OMP_worker_thread_life

            // White lines between the threads.
            #proc yaxis
              axisline: no
              tics: color=white
              ticincrement: 1
              stubrange: 0.5
              grid: color=white width=3

            """,
            Math.max(height, 2.5) + 2,
            direct ? "pathname: " + eventsFile : "#intrailer",
            direct ? "" : " (the longest activity in each interval)",
            height + 1,
            Numbers.fixed(profile.timelineEnd(), 6),
            lastThread,
            1 + lastThread / 64));
    for (Timer timer : Timer.ALL) {
      if (timer.plotColour != null && timer != Timer.OMP_worker_thread_life) {
        out.write(
            "#proc legendentry\n  sampletype: color\n  label: "
                + timer
                + "\n  details: "
                + timer.plotColour
                + "\n\n");
      }
    }
    out.write("#proc legend\n  location: max+0.5 max\n\n");
    if (!direct) {
      out.write("#proc trailer\ndata:\n");
      writeOverview(profile, out);
    }
  }

  /** Writes bars that are few enough to stand in the script, however long the run was. */
  private static void writeOverview(Profile profile, Writer out) throws IOException {
    List<ThreadProfile> threads = profile.threads().stream().limit(MOST_INLINE_ROWS).toList();
    int columns = MOST_INLINE_ROWS / Math.max(1, threads.size());
    long width = profile.timelineEnd() / columns + 1;
    for (ThreadProfile thread : threads) {
      long[][] spent = new long[columns][Timer.ALL.size()];
      thread
          .timeline()
          .flattenBackwards(
              Ploticus::isDrawn,
              piece -> {
                for (long from = piece.start(); from < piece.stop(); ) {
                  long to = Math.min(piece.stop(), (from / width + 1) * width);
                  spent[(int) (from / width)][piece.timer().ordinal()] += to - from;
                  from = to;
                }
              });
      for (int column = 0; column < columns; column++) {
        long[] byTimer = spent[column];
        Timer longest =
            Collections.max(Timer.ALL, Comparator.comparingLong(timer -> byTimer[timer.ordinal()]));
        if (byTimer[longest.ordinal()] > 0) {
          long stop = Math.min((column + 1) * width, profile.timelineEnd());
          out.write(row(thread, new Span(longest, null, 1, column * width, stop)));
        }
      }
    }
  }

  private static boolean isDrawn(Span span) {
    return span.timer().plotColour != null;
  }

  /** Thread, start and stop in milliseconds, bar width, colour and timer. */
  private static String row(ThreadProfile thread, Span span) {
    String width = Numbers.fixed(Math.max(1, 12 - 2L * span.depth()), 1);
    return thread.id()
        + " "
        + Numbers.fixed(span.start(), 6)
        + " "
        + Numbers.fixed(span.stop(), 6)
        + " "
        + width
        + " "
        + span.timer().plotColour
        + " "
        + span.timer()
        + "\n";
  }
}
