package omp.internal.stats;

import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import omp.internal.config.Settings;
import omp.internal.spi.Log;
import omp.tool.ThreadInfo;
import omp.tool.Tool;
import org.jspecify.annotations.Nullable;

/**
 * The process's statistics, and the files that the settings ask for. Loaded only when they are on.
 */
public final class Statistics {
  private static final Meters METERS =
      new Meters(wantsTimeline() ? Settings.STATS_EVENTS_LIMIT : 0);

  private static final Recorder RECORDER =
      new Recorder(METERS) {
        @Override
        public void finish() {
          outputOnExit();
        }
      };

  /** Made for the first report, so that all go to one file. Guarded by the class's monitor. */
  private static @Nullable RunInfo run;

  private interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private Statistics() {}

  private static boolean wantsTimeline() {
    return Settings.STATS_EVENTS
        || Settings.STATS_TRACE_FILE != null
        || Settings.STATS_HTML_FILE != null;
  }

  /** Returns the tool that gathers the figures, and that writes them when it is finished. */
  public static Tool start() {
    return RECORDER;
  }

  public static void sampleNumThreads(ThreadInfo thread, int threads) {
    RECORDER.meter(thread).watch.tally().samples(Timer.OMP_set_numthreads).add(threads);
  }

  public static void sampleArguments(ThreadInfo thread, int count) {
    RECORDER.meter(thread).watch.tally().samples(Timer.OMP_PARALLEL_args).add(count);
  }

  public static void reset() {
    METERS.reset();
  }

  public static void output(String heading) {
    report(METERS.profile(), heading);
  }

  private static void outputOnExit() {
    Profile profile = METERS.profile();
    report(profile, "Statistics on exit");
    RunInfo info = run();
    if (Settings.STATS_EVENTS) {
      String events = Settings.STATS_EVENTS_FILE;
      boolean written =
          write("KMP_STATS_EVENTS_FILE", events, out -> Ploticus.writeEvents(profile, out));
      write(
          "KMP_STATS_PLOT_FILE",
          Settings.STATS_PLOT_FILE,
          out -> Ploticus.writeScript(profile, written ? info.expand(events) : "", out));
    }
    if (Settings.STATS_CSV_FILE != null) {
      write("KMP_STATS_CSV_FILE", Settings.STATS_CSV_FILE, out -> Csv.write(profile, out));
    }
    if (Settings.STATS_TRACE_FILE != null) {
      write(
          "KMP_STATS_TRACE_FILE",
          Settings.STATS_TRACE_FILE,
          out -> ChromeTrace.write(profile, info, out));
    }
    if (Settings.STATS_HTML_FILE != null) {
      write(
          "KMP_STATS_HTML_FILE",
          Settings.STATS_HTML_FILE,
          out -> HtmlPage.write(profile, info, out));
    }
  }

  private static synchronized void report(Profile profile, String heading) {
    String text = TextReport.of(profile, run(), heading, Settings.STATS_THREADS);
    if (Settings.STATS_FILE != null) {
      // One write, so that processes which share a file do not mix their lines.
      try (FileOutputStream out = new FileOutputStream(run().expand(Settings.STATS_FILE), true)) {
        out.write(text.getBytes(StandardCharsets.UTF_8));
        return;
      } catch (IOException e) {
        Log.warn("KMP_STATS_FILE: cannot write " + e.getMessage() + "; using standard error.");
      }
    }
    System.err.print(text);
    System.err.flush();
  }

  private static boolean write(String variable, String fileName, Content content) {
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(
                new FileOutputStream(run().expand(fileName)), StandardCharsets.UTF_8))) {
      content.writeTo(out);
      return true;
    } catch (IOException e) {
      Log.warn(
          variable + ": cannot write " + e.getMessage() + "; the report holds the main figures.");
      return false;
    }
  }

  private static synchronized RunInfo run() {
    if (run == null) {
      run = RunInfo.ofThisProcess();
    }
    return run;
  }
}
