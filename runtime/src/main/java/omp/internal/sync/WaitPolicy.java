package omp.internal.sync;

import omp.internal.config.Settings;

/** How long threads spin before they sleep, and whether they yield meanwhile. */
public final class WaitPolicy {
  /** How long to spin when the processors are wanted by others, unless the user has chosen. */
  private static final long CROWDED_SPIN_NANOS = 10_000;

  /** A yield that takes longer than this gave a whole time slice to a thread that never waits. */
  private static final long SLOW_YIELD_NANOS = 500_000;

  /** Yields stop for this many times the length of a slow one, which bounds their cost. */
  private static final int SLOW_YIELD_PENALTY = 30;

  private static final long LONGEST_PENALTY_NANOS = 200_000_000;

  // Written by any thread, through the routines.
  private static volatile long blocktimeNanos = Settings.BLOCKTIME_NANOS;
  private static volatile boolean blocktimeChosen = Settings.BLOCKTIME_CHOSEN;

  private static volatile boolean turnaround = Settings.TURNAROUND;

  /** Written by the pool, under its lock. */
  private static volatile boolean oversubscribed;

  /** Written by any thread whose yield was slow; the last writer wins. */
  private static volatile long crowdedUntil = System.nanoTime();

  private WaitPolicy() {}

  /** Returns how long an idle thread spins; {@code Long.MAX_VALUE} means for ever. */
  public static long blocktimeNanos() {
    return blocktimeNanos;
  }

  public static void setBlocktimeNanos(long nanos) {
    blocktimeNanos = nanos;
    blocktimeChosen = true;
  }

  public static boolean isTurnaround() {
    return turnaround;
  }

  public static void setTurnaround(boolean value) {
    turnaround = value;
    setBlocktimeNanos(value ? Settings.TURNAROUND_BLOCKTIME_NANOS : 0);
  }

  /** Returns whether the teams have more threads than there are processors. */
  public static boolean isOversubscribed() {
    return oversubscribed;
  }

  public static void setOversubscribed(boolean value) {
    if (oversubscribed != value) {
      oversubscribed = value;
    }
  }

  static long spinNanos(long now) {
    return isCrowded(now) ? CROWDED_SPIN_NANOS : blocktimeNanos;
  }

  /** Offers the processor to another thread, unless that has lately proved dear. */
  static void offerProcessor(long now) {
    boolean allowed = Settings.USE_YIELD == 1 || (Settings.USE_YIELD == 2 && oversubscribed);
    if (!allowed || isCrowded(now)) {
      return;
    }
    yieldProcessor();
    long took = System.nanoTime() - now;
    if (took > SLOW_YIELD_NANOS) {
      crowdedUntil = now + Math.min(took * SLOW_YIELD_PENALTY, LONGEST_PENALTY_NANOS);
    }
  }

  /** Waits a little after the given number of lost races, longer each time. */
  public static void backOff(int failures) {
    for (int spins = 4 << (2 * Math.min(failures, 3)); spins > 0; spins--) {
      Thread.onSpinWait();
    }
    if (failures > 8) {
      yieldProcessor();
    }
  }

  @SuppressWarnings("ThreadPriorityCheck")
  private static void yieldProcessor() {
    Thread.yield();
  }

  /**
   * Among the runtime's own surplus threads a yield is the quickest way on, however long it takes.
   */
  private static boolean isCrowded(long now) {
    return now - crowdedUntil < 0 && !blocktimeChosen && !oversubscribed;
  }
}
