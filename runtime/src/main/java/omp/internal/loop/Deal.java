package omp.internal.loop;

import omp.internal.config.RunSchedule;
import omp.internal.config.Settings;
import omp.internal.hook.Hooks;
import omp.internal.team.Site;
import omp.internal.team.SiteFlags;
import omp.tool.WorkKind;

/** The ways to deal iterations out, and the choice among them. Every member makes the same one. */
final class Deal {
  /** One contiguous share each. */
  static final int SHARES = 0;

  /** Chunks in turn. */
  static final int ROUND_ROBIN = 1;

  /** Chunks from one counter, so in increasing order. */
  static final int COUNTED = 2;

  /** Chunks from the same counter, which shrink with the work that is left. */
  static final int GUIDED = 3;

  /** As {@link #GUIDED}, but they shrink linearly. */
  static final int TRAPEZOIDAL = 4;

  /** Chunks from the member's own share, and then from those of others. */
  static final int STOLEN = 5;

  /**
   * As {@link #STOLEN}, several at once: iterations of straight code are short and cannot block.
   */
  static final int BATCHED = 6;

  /** As {@link #BATCHED}, for a loop with no schedule, whose results must not show the stealing. */
  static final int BALANCED = 7;

  /** Deterministic reductions cut every loop into this many blocks, whatever the team. */
  private static final int BLOCKS = 256;

  /** With this many chunks each, work that grows steadily is even to a few percent. */
  private static final long INTERLEAVED_CHUNKS = 12;

  private static final int KIND = Schedules.MONOTONIC - 1;

  private Deal() {}

  /** Sets the loop's deal and chunk, and whether its results are folded chunk by chunk. */
  static void choose(Loop loop, Site site, int schedule, long given) {
    int kind = schedule & KIND;
    long chunk = given;
    boolean monotonic =
        (schedule & Schedules.MONOTONIC) != 0
            || site.has(SiteFlags.MONOTONIC | SiteFlags.IN_ORDER)
            || site.sections;
    boolean trapezoidal = false;
    if (kind == Schedules.RUNTIME) {
      RunSchedule chosen = loop.member.controls.schedule();
      trapezoidal = chosen.kind() == RunSchedule.TRAPEZOIDAL;
      kind = trapezoidal ? Schedules.GUIDED : chosen.kind();
      chunk = chosen.chunk() > 0 ? chosen.chunk() : Schedules.NO_CHUNK;
      monotonic |= chosen.monotonic();
    }
    if (Hooks.ON) {
      loop.work = workKind(site, kind);
    }
    if (kind == Schedules.INTERLEAVED) {
      chunk = Math.max(1, (loop.end - loop.first) / (INTERLEAVED_CHUNKS * loop.size));
    }
    loop.chunk = chunk == Schedules.NO_CHUNK ? 1 : chunk;
    loop.deal =
        switch (kind) {
          case Schedules.STATIC -> chunk == Schedules.NO_CHUNK ? SHARES : ROUND_ROBIN;
          case Schedules.DYNAMIC ->
              monotonic ? COUNTED : site.has(SiteFlags.STRAIGHT) && !Hooks.ON ? BATCHED : STOLEN;
          case Schedules.GUIDED -> trapezoidal ? TRAPEZOIDAL : GUIDED;
          case Schedules.BALANCED -> BALANCED;
          case Schedules.INTERLEAVED -> ROUND_ROBIN;
          // Contiguous shares would take their turns one after the other.
          default ->
              site.has(SiteFlags.ORDERED) && !site.has(SiteFlags.CALLS_NOTHING)
                  ? ROUND_ROBIN
                  : SHARES;
        };
    if (loop.size == 1 && !(site.sections && Hooks.ON)) {
      loop.deal = SHARES;
    }
    loop.foldsChunks = site.has(SiteFlags.IN_ORDER) && loop.deal != SHARES;
    if (isDeterministic(site)) {
      fixGrouping(loop, site);
    }
  }

  static boolean isDeterministic(Site site) {
    return Settings.DETERMINISTIC_REDUCTION && site.has(SiteFlags.ROUNDING);
  }

  /** Returns the length of the blocks that make a reduction's bits depend on the trips alone. */
  static long block(long trips) {
    return Math.max(1, ceilDiv(trips, BLOCKS));
  }

  private static void fixGrouping(Loop loop, Site site) {
    boolean splits = !site.has(SiteFlags.SCAN | SiteFlags.DOACROSS | SiteFlags.UNSLICED);
    long trips = loop.end - loop.first;
    loop.deal = splits ? COUNTED : ROUND_ROBIN;
    loop.chunk = splits ? block(trips) : Math.max(1, trips);
    loop.foldsChunks = splits;
  }

  private static WorkKind workKind(Site site, int kind) {

    return site.sections
        ? WorkKind.SECTIONS
        : kind == Schedules.DYNAMIC
            ? WorkKind.LOOP_DYNAMIC
            : kind == Schedules.GUIDED
                ? WorkKind.LOOP_GUIDED
                : kind == Schedules.BALANCED ? WorkKind.LOOP_OTHER : WorkKind.LOOP_STATIC;
  }

  /** For a dividend of 0 or more and a positive divisor. */
  static long ceilDiv(long dividend, long divisor) {
    return dividend == 0 ? 0 : (dividend - 1) / divisor + 1;
  }

  /**
   * Returns how many of the items come before a member's share. The first members get the extra.
   */
  static long shareStart(long items, long index, long members) {
    long each = items / members;
    return index * each + Math.min(index, items - each * members);
  }
}
