package omp.internal.place;

import java.util.concurrent.ThreadLocalRandom;
import omp.internal.config.Settings;
import omp.internal.config.Variable;
import omp.internal.spi.PlatformException;
import omp.internal.spi.Platforms;

/** Sizes a team when OMP_DYNAMIC lets it shrink, by the rule that KMP_DYNAMIC_MODE names. */
public final class DynamicTeams {
  private static final boolean RANDOM = Settings.ALL.is(Variable.KMP_DYNAMIC_MODE, "random");
  private static final boolean BY_LOAD = Settings.ALL.is(Variable.KMP_DYNAMIC_MODE, "load_balance");

  private static final LoadMonitor MONITOR =
      new LoadMonitor(
          new LoadMonitor.Gauge() {
            @Override
            public int idleCpus(int ourRunnableThreads) throws PlatformException {
              Topology cpus = Here.PLACEMENT.layout.available;
              int others = Platforms.get().runnableThreads(cpus.mask()) - ourRunnableThreads;
              return others <= 0 ? LoadMonitor.UNLOADED : cpus.size() - others;
            }
          },
          Settings.ALL.get(Variable.KMP_LOAD_BALANCE_INTERVAL, Long.class));

  private DynamicTeams() {}

  /**
   * Returns a size from 1 to the request. It never waits.
   *
   * @param busyElsewhere the runtime's threads that are at work in other teams
   */
  public static int limit(int requested, int busyElsewhere) {
    if (RANDOM) {
      return ThreadLocalRandom.current().nextInt(requested) + 1;
    }
    int cpus = BY_LOAD ? Math.min(Machine.PROCESSORS, MONITOR.idleCpus()) : Machine.PROCESSORS;
    return Math.max(1, Math.min(requested, cpus - busyElsewhere));
  }

  /** Ends the monitor's thread. The next dynamic team starts another. */
  public static void pause() {
    MONITOR.stop();
  }

  /** Starts sampling, so that the first team may already find a reading. */
  static void prepare() {
    if (BY_LOAD) {
      MONITOR.idleCpus();
    }
  }
}
