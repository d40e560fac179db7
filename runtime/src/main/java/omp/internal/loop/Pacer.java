package omp.internal.loop;

import omp.internal.team.Fork;
import omp.internal.team.Site;
import omp.internal.team.SiteFlags;

/**
 * Cuts chunks into slices. Generated code runs a slice as a plain counted loop, so only between
 * slices does a thread see that the region has failed. A slice should therefore be short in time,
 * yet long enough for the call to vanish. The pacer also tells the site what an iteration costs.
 */
final class Pacer {
  private static final float SLICE_NANOS = 100_000;
  private static final int MOST_GROWTH = 8;

  /** For vector lanes, where the cuts decide the rounding and so must not depend on the clock. */
  private static final long FIXED_SLICE = 1 << 16;

  /** A short loop is timed once in this many runs, as reading the clock would show in its cost. */
  private static final int SAMPLING = 16;

  private boolean timed;
  private boolean adapts;
  private long began, lastReading;
  private long granted, finished;
  private float cost;
  private int runs;

  void start(Loop loop, Site site, boolean forked) {
    cost = site.nanosPerIteration();
    adapts = !site.simd && !site.has(SiteFlags.DOACROSS | SiteFlags.UNSLICED);
    loop.slice =
        adapts
            ? Math.max(1, (long) (SLICE_NANOS / cost))
            : site.has(SiteFlags.DOACROSS)
                ? 1
                : site.has(SiteFlags.UNSLICED) ? Long.MAX_VALUE : FIXED_SLICE;
    long trips = loop.end - loop.first;
    boolean quiet = loop.member.isQuiet();
    boolean sampled = loop.index == 0 && ++runs % SAMPLING == 0;
    timed = quiet || sampled || (trips > loop.slice && adapts) || (forked && !site.isMeasured());
    if (quiet && adapts && !site.has(SiteFlags.STRAIGHT)) {
      loop.slice = Math.max(1, Math.min(loop.slice, trips / (4L * loop.size)));
    }
    granted = timed && (adapts || quiet) ? loop.slice : Long.MAX_VALUE;
    loop.budget = granted;
    if (timed) {
      finished = 0;
      began = lastReading = System.nanoTime();
    }
  }

  float nanosPerIteration() {
    return cost;
  }

  /** Reads the clock, since the loop's budget of iterations is used up. */
  void adjust(Loop loop) {
    long now = System.nanoTime();
    long iterations = granted - loop.budget;
    finished += iterations;
    cost = Math.max(1, now - lastReading) / (float) iterations;
    lastReading = now;
    if (adapts) {
      loop.slice =
          Math.max(1, (long) Math.min(SLICE_NANOS / cost, (float) loop.slice * MOST_GROWTH));
    }
    if (loop.member.isQuiet() && now - began > Fork.WAKE_NANOS) {
      loop.member.recruit();
    }
    granted = loop.slice;
    loop.budget = granted;
  }

  void finish(Loop loop, Site site) {
    long iterations = finished + (granted - loop.budget);
    if (timed && loop.index == 0 && iterations > 0) {
      site.recordCost(System.nanoTime() - began, iterations);
    }
  }
}
