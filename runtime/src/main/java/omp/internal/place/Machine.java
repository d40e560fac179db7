package omp.internal.place;

import java.io.File;
import java.util.List;
import omp.internal.config.Configuration;
import omp.internal.config.Displays;
import omp.internal.config.Settings;
import omp.internal.config.Variable;
import omp.internal.spi.PlatformException;
import omp.internal.spi.Platforms;

/**
 * The settings that depend on the machine. Initialising this class prints the start-up displays.
 * Unless a setting is about placement, or Windows has several groups, it reads no topology.
 */
public final class Machine {
  private static final Configuration CONFIG = Settings.ALL;

  private static final boolean NEEDS_TOPOLOGY =
      CONFIG.binds()
          || CONFIG.isSet(Variable.KMP_AFFINITY)
          || CONFIG.isSet(Variable.KMP_HW_SUBSET)
          || CONFIG.isSet(Variable.KMP_CPUINFO_FILE)
          || CONFIG.flag(Variable.OMP_DISPLAY_AFFINITY)
          || (File.separatorChar == '\\' && hasGroups());

  /** How many CPUs the teams of this process have. */
  public static final int PROCESSORS =
      NEEDS_TOPOLOGY
          ? Here.PLACEMENT.layout.processors
          : Runtime.getRuntime().availableProcessors();

  /** Whether teams must use a {@link Seating}. */
  public static final boolean SEATED =
      NEEDS_TOPOLOGY
          && (Here.PLACEMENT.movesThreads()
              || CONFIG.flag(Variable.OMP_DISPLAY_AFFINITY)
              || CONFIG.affinity().verbose());

  /** The most threads that the process may have at work. */
  public static final int DEVICE_THREAD_LIMIT =
      orIfZero(CONFIG.number(Variable.KMP_DEVICE_THREAD_LIMIT), PROCESSORS);

  private static final int DEFAULT_TEAM =
      Math.min(Settings.MAX_TEAM, NEEDS_TOPOLOGY ? Here.PLACEMENT.layout.defaultTeam : PROCESSORS);

  private static final List<Integer> TEAM_SIZES = CONFIG.numbers(Variable.OMP_NUM_THREADS);

  static {
    if (CONFIG.isSet(Variable.OMP_DISPLAY_ENV)
        || CONFIG.isSet(Variable.KMP_SETTINGS)
        || CONFIG.isSet(Variable.KMP_VERSION)) {
      System.err.print(displays().requested());
    }
    if (Settings.DYNAMIC) {
      DynamicTeams.prepare();
    }
  }

  private Machine() {}

  /** Returns the team size for a region met at this level, where 0 is outside any region. */
  public static int threadsAt(int level) {
    return orIfZero(TEAM_SIZES.get(Math.min(level, TEAM_SIZES.size() - 1)), DEFAULT_TEAM);
  }

  /** Tells whether OMP_NUM_THREADS has an item of its own for this level. */
  public static boolean listsThreadsAt(int level) {
    return level < TEAM_SIZES.size();
  }

  /** Returns the displays of this process's settings. */
  public static Displays displays() {
    return new Displays(CONFIG, PROCESSORS, DEFAULT_TEAM);
  }

  private static int orIfZero(int value, int fallback) {
    return value == 0 ? fallback : value;
  }

  private static boolean hasGroups() {
    try {
      return !Platforms.get().groups().isEmpty();
    } catch (PlatformException e) {
      return true; // Detecting the topology meets the same fault, and reports it.
    }
  }
}
