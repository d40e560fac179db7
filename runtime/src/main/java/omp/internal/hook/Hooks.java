package omp.internal.hook;

import java.io.IOException;
import java.io.InputStream;
import omp.internal.config.Settings;
import omp.internal.spi.Log;
import org.jspecify.annotations.Nullable;

/**
 * The switch that guards every call of {@link Events}, and the calls that need no guard. With
 * nothing to do, each of these costs one load, and no other class of the package is loaded.
 */
public final class Hooks {
  static final String TOOL_LIST = "META-INF/services/omp.tool.Tool";

  /** Whether statistics or a tool may be listening. Constant, so guarded calls vanish when off. */
  public static final boolean ON =
      Settings.STATS
          || logsToolSearch()
          || (Settings.TOOL && (Settings.TOOL_LIBRARIES != null || toolIsListed()));

  /** Replaced whole by any thread; null when there are no rules. */
  private static volatile @Nullable TeamSizeRules rules;

  static {
    FlightSignal.poll();
    if (Settings.REGION_THREADS != null) {
      try {
        setTeamSizeRules(Settings.REGION_THREADS);
      } catch (IllegalArgumentException e) {
        Log.warn("KMP_REGION_THREADS is ignored. " + e.getMessage());
      }
    }
  }

  private Hooks() {}

  /** Returns the team size that a rule sets for the region at {@code site}, or 0. */
  public static int teamSize(Location site) {
    TeamSizeRules current = rules;
    return current == null ? 0 : current.threadsAt(site);
  }

  /** Returns the rules in force, as they were given. */
  public static String teamSizeRules() {
    TeamSizeRules current = rules;
    return current == null ? "" : current.text();
  }

  /** Replaces the rules; if the text is malformed, throws and leaves them as they were. */
  public static void setTeamSizeRules(String text) {
    rules = text.isBlank() ? null : new TeamSizeRules(text);
  }

  /** Announces a region; returns its token, or null if nobody listens. */
  public static @Nullable Object parallelBegin(Location site, int requested, boolean league) {
    return ON || FlightSignal.raised ? Events.parallelBegin(site, requested, league) : null;
  }

  /** Ends a region for which {@link #parallelBegin} gave a token. */
  public static void parallelEnd(Object region, int teamSize) {
    Events.parallelEnd(region, teamSize);
  }

  /** A worker that was parked has work again. */
  public static void workerWoke() {
    FlightSignal.poll();
  }

  /**
   * Asks each class loader for its own resources only. {@code ServiceLoader} would also search
   * every module of the JDK, which takes longer than the whole start of the runtime.
   */
  private static boolean toolIsListed() {
    for (ClassLoader loader = toolLoader(); loader != null; loader = loader.getParent()) {
      try (InputStream list = loader.getUnnamedModule().getResourceAsStream(TOOL_LIST)) {
        if (list != null) {
          return true;
        }
      } catch (IOException e) {
        return true; // The full search reports it.
      }
    }
    return false;
  }

  static boolean logsToolSearch() {
    return Settings.TOOL_VERBOSE_INIT != null
        && !Settings.TOOL_VERBOSE_INIT.equalsIgnoreCase("disabled");
  }

  static ClassLoader toolLoader() {
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    return context != null ? context : ClassLoader.getSystemClassLoader();
  }
}
