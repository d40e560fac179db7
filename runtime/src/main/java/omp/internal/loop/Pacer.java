package omp.internal.loop;

import omp.internal.sync.OutOfLine;
import omp.internal.team.Site;
import omp.internal.team.SiteFlags;
import omp.internal.team.Solo;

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

  /**
   * Some share of a short loop is timed once in this many runs; the clock would show in its cost.
   */
  private static final int SAMPLING = 8;

  /** A loop that the caller runs alone is checked after this part of the first share. */
  private static final long PROBED_PART = 4;

  /** It gets its workers after all if it is on course to take this many times too long. */
  private static final int SURPRISE = 4;

  private boolean timed, records, adapts, probing;
  private long began, lastReading;
  private long granted, finished;
  private float cost;
  private int untilSample = SAMPLING;

  void start(Loop loop, Site site, boolean forked) {
    cost = site.nanosPerIteration();
    adapts = !site.simd && !site.has(SiteFlags.SCAN | SiteFlags.DOACROSS | SiteFlags.UNSLICED);
    if (adapts) {
      loop.slice = Math.max(1, (long) (SLICE_NANOS / cost));
    } else {
      loop.slice =
          site.has(SiteFlags.DOACROSS)
              ? 1
              : site.has(SiteFlags.UNSLICED) ? Long.MAX_VALUE : FIXED_SLICE;
    }
    long trips = loop.end - loop.first;
    boolean first = loop.index == 0;
    boolean sampled = --untilSample < 0;
    if (sampled) {
      untilSample = SAMPLING * loop.size + loop.index;
    }
    timed = sampled || (adapts && trips > loop.slice) || (first && forked && !site.isMeasured());
    records = sampled || (timed && first);
    // Straight code holds no surprises. Any other may have become slow since it was measured.
    probing = first && adapts && loop.member.isQuiet() && !site.has(SiteFlags.STRAIGHT);
    if (probing) {
      loop.slice = Math.max(1, Math.min(loop.slice, trips / (PROBED_PART * loop.size)));
    }
    granted = adapts && (timed || probing) ? loop.slice : Long.MAX_VALUE;
    loop.budget = granted;
    if (timed || probing) {
      finished = 0;
      began = lastReading = System.nanoTime();
    }
  }

  float nanosPerIteration() {
    return cost;
  }

  /** Reads the clock, since the loop's budget of iterations is used up. */
  @OutOfLine
  void adjust(Loop loop) {
    long now = System.nanoTime();
    long iterations = granted - loop.budget;
    finished += iterations;
    float expectedCost = cost;
    cost = Math.max(1, now - lastReading) / (float) iterations;
    lastReading = now;
    long trips = loop.end - loop.first;
    if (loop.member.isQuiet()
        && cost * trips > SURPRISE * Math.max((float) Solo.FORK_NANOS, expectedCost * trips)) {
      loop.member.recruit();
      timed = true;
      records = loop.index == 0;
    }
    float most = probing ? Float.MAX_VALUE : (float) loop.slice * MOST_GROWTH;
    probing = false;
    loop.slice = Math.max(1, (long) Math.min(SLICE_NANOS / cost, most));
    granted = timed ? loop.slice : Long.MAX_VALUE;
    loop.budget = granted;
  }

  void finish(Loop loop, Site site) {
    long iterations = finished + (granted - loop.budget);
    if (records && iterations > 0) {
      site.recordCost(System.nanoTime() - began, iterations);
    }
  }
}
