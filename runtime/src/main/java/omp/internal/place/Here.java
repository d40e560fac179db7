package omp.internal.place;

import java.util.function.Consumer;
import omp.internal.config.Settings;
import omp.internal.spi.Log;
import omp.internal.spi.Platforms;

/** The placement of this process on this machine, worked out on first need. */
final class Here {
  static final Placement PLACEMENT = new Placement(detect());

  private Here() {}

  /** Warns about binding, once for each subject, unless KMP_AFFINITY says nowarnings. */
  static void warn(String subject, String text) {
    if (Settings.ALL.affinity().warnings()) {
      Log.warnOnce(subject, text);
    }
  }

  private static Layout detect() {
    Consumer<String> warnings = text -> warn(text, text);
    int processors = Runtime.getRuntime().availableProcessors();
    Hardware hardware = Hardware.detect(Settings.ALL, Platforms.get(), processors, warnings);
    Layout layout = new Layout(Settings.ALL, hardware, warnings);
    if (Settings.ALL.affinity().verbose()) {
      TopologyReport.verbose(layout).forEach(line -> Log.info("KMP_AFFINITY: " + line));
    }
    return layout;
  }
}
