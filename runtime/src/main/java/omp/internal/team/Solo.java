package omp.internal.team;

import omp.internal.hook.Hooks;
import omp.internal.place.Machine;
import omp.internal.sync.WaitPolicy;

/**
 * Decides, for one caller, when it may run other members' shares of a loop, and when it should run
 * them all. The shares stay the same, so no result depends on the answer.
 */
public final class Solo {
  /** Less work than this is quicker done alone, even with the workers spinning. */
  public static final long FORK_NANOS = 1_400;

  /** Waking a worker takes about this long. */
  private static final long WAKE_NANOS = 30_000;

  /** Loops that follow each other this closely are one burst. */
  private static final long BURST_GAP_NANOS = 10 * WAKE_NANOS;

  /** A burst wakes the workers once it has done this much work without them. */
  private static final long BURST_NANOS = 4 * WAKE_NANOS;

  /** About what it costs the caller to stand in for one more member. */
  private static final long SHARE_NANOS = 50;

  /** A share must have enough iterations to notice early that it is not short after all. */
  private static final long LEAST_TRIPS_PER_SHARE = 4;

  // Used by the caller alone: the expected work of the present burst, and when its last loop began.
  private long burstNanos, lastLoop;

  Solo() {}

  /** Returns whether a share may run on another thread than its own. */
  static boolean mayStandIn(Request request, Site site) {
    return request.ranged
        && !request.league
        && !Hooks.ON
        && !Machine.SEATED
        && !site.has(SiteFlags.ORDERED | SiteFlags.DOACROSS | SiteFlags.SCAN)
        && Tree.FORKS_AS_IT_JOINS
        && !site.isEarly()
        && !site.defersTasks;
  }

  /** Returns whether the loop is expected to take less time than getting the team to it. */
  boolean isBetter(Request request, Site site, Team team) {
    long trips = request.trips();
    float expected = trips * site.nanosPerIteration() + (team.size - 2) * SHARE_NANOS;
    // Iterations that call something may wait for one another.
    boolean cannotBlock =
        site.has(SiteFlags.CALLS_NOTHING)
            || (request.inSerialOrder && trips >= LEAST_TRIPS_PER_SHARE * team.size);
    // Threads that share a processor take turns, so each costs as much as a wake-up.
    int crowding = WaitPolicy.isOversubscribed() ? Math.max(1, team.size / Machine.PROCESSORS) : 1;
    if (expected >= WAKE_NANOS * crowding || !cannotBlock) {
      return false;
    }
    return expected < FORK_NANOS
        || crowding > 1
        || (team.seats[1].isWorkerAsleep() && !endsBurst((long) expected));
  }

  private boolean endsBurst(long expected) {
    long now = System.nanoTime();
    burstNanos = expected + (now - lastLoop < BURST_GAP_NANOS ? burstNanos : 0);
    lastLoop = now;
    boolean paid = burstNanos >= BURST_NANOS;
    if (paid) {
      burstNanos = 0;
    }
    return paid;
  }
}
