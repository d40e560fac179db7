package omp;

import omp.debug.Snapshot;
import omp.internal.config.Settings;
import omp.internal.debug.Management;
import omp.internal.debug.Snapshots;
import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.stats.Statistics;
import omp.tool.Tool;
import org.jspecify.annotations.Nullable;

/** The routines that look inside the runtime. Call them through {@link Omp}. */
public abstract class OmpTooling extends OmpMarkers {
  OmpTooling() {}

  /** Writes the statistics so far under a heading, and keeps counting. Needs {@code KMP_STATS}. */
  public static void outputStats(String heading) {
    if (Settings.STATS) {
      Events.enter();
      Statistics.output(String.valueOf(heading));
    }
  }

  /** Forgets the statistics and the timeline so far, as after a warm-up. */
  public static void resetStats() {
    if (Settings.STATS) {
      Events.enter();
      Statistics.reset();
    }
  }

  /**
   * Sends a command to the active tool.
   *
   * @param command {@link Tool#CONTROL_START} or one of its kin, or the tool's own, from 64 up
   * @return the tool's answer, or {@link Tool#CONTROL_NO_TOOL}
   */
  public static int controlTool(int command, int modifier, @Nullable Object argument) {
    return Hooks.ON ? Events.controlTool(command, modifier, argument) : Tool.CONTROL_NO_TOOL;
  }

  /**
   * Returns what the runtime's threads, teams, locks and tasks are doing, and why they may hang.
   */
  public static Snapshot snapshot() {
    return Snapshots.take();
  }

  /**
   * Registers {@link omp.debug.OmpMXBean} with the platform MBean server, if it is not there yet.
   */
  public static void registerMXBean() {
    Management.register();
  }
}
