package omp.internal.loop;

import omp.internal.sync.OutOfLine;
import omp.internal.team.Barrier;
import omp.internal.team.Fork;
import omp.internal.team.Site;
import omp.internal.team.SiteFlags;
import omp.tool.SyncKind;
import omp.tool.WorkKind;

/** The start and end of loops that a team or league shares. */
public final class Worksharing {
  /** A loop that is expected to take each thread less than this keeps its static shares. */
  private static final float LEAST_BALANCED_NANOS = 10_000;

  /** With any of these, each member needs one contiguous share. */
  private static final int CONTIGUOUS =
      SiteFlags.IN_ORDER
          | SiteFlags.DECLARED
          | SiteFlags.SCAN
          | SiteFlags.ORDERED
          | SiteFlags.UNSLICED
          | SiteFlags.CARRIES_STATE;

  private Worksharing() {}

  /** Says that a region is one loop. The caller chooses the default schedule for all. */
  @OutOfLine
  public static void describe(Fork fork, long from, long to, int schedule, long chunk) {
    Site site = fork.site();
    if (chunk != Schedules.NO_CHUNK) {
      fork.requirePositive("the chunk size", chunk);
    }
    boolean unscheduled = schedule == Schedules.DEFAULT || schedule == Schedules.AUTO;
    int chosen = unscheduled ? choose(site, to - from, fork.team.size()) : schedule;
    boolean anySize =
        !site.has(SiteFlags.CARRIES_STATE) && (unscheduled || !site.has(SiteFlags.ROUNDING));
    boolean contiguous =
        chosen == Schedules.DEFAULT || (chosen == Schedules.STATIC && chunk == Schedules.NO_CHUNK);
    fork.range(from, to, chosen, chunk, anySize, contiguous);
  }

  /** Where a result shows the split, the choice depends on no measurement. */
  private static int choose(Site site, long trips, int lastSize) {
    if (site.has(CONTIGUOUS)) {
      return Schedules.DEFAULT;
    } else if (site.has(SiteFlags.ROUNDING | SiteFlags.MONOTONIC)) {
      return site.has(SiteFlags.STRAIGHT) || site.simd ? Schedules.DEFAULT : Schedules.INTERLEAVED;
    }
    boolean repays = trips * site.nanosPerIteration() >= LEAST_BALANCED_NANOS * lastSize;
    return repays && !site.observesThreads ? Schedules.BALANCED : Schedules.DEFAULT;
  }

  /** Starts a {@code for} or {@code sections}. */
  @OutOfLine
  public static Loop begin(
      LoopMember member, Site site, long from, long to, int schedule, long chunk) {
    site.requireCount("the chunk size", chunk);
    if (member.size > 1) {
      member.checkUnconfined(site);
      if (Deal.isDeterministic(site)) {
        // Blocks replace the static mapping, on which a 'nowait' before this loop may rely.
        Barrier.await(member, SyncKind.BARRIER_IMPLEMENTATION, site);
      }
      member.steps++;
    }
    Loop loop = member.push();
    loop.over(site, from, to, member.number, member.size);
    loop.begin(site, schedule, chunk, null, null);
    return loop;
  }

  /** Starts a {@code distribute}, which outside a league has one team to deal to. */
  @OutOfLine
  public static Loop beginDistribute(LoopMember member, Site site, long from, long to, long chunk) {
    site.requireCount("the chunk size", chunk);
    boolean several = member.team.isLeague() && member.team.size() > 1;
    if (several) {
      member.checkUnconfined(site);
      member.steps++;
    }
    Loop loop = member.push();
    loop.over(site, from, to, several ? member.seat.index : 0, several ? member.team.size() : 1);
    loop.begin(site, Schedules.STATIC, chunk, null, WorkKind.DISTRIBUTE);
    return loop;
  }

  @OutOfLine
  public static void end(Loop loop, boolean barrier) {
    LoopMember member = loop.member;
    Site site = loop.site();
    loop.results().clear();
    member.pop(loop);
    if (barrier || (Deal.isDeterministic(site) && member.size > 1)) {
      Barrier.await(member, SyncKind.BARRIER_IMPLICIT_WORKSHARE, site);
    }
  }

  /** Ends a loop that an exception leaves. Others count on this member, so their region fails. */
  public static void abandon(Loop loop, Throwable thrown) {
    if (loop.size > 1) {
      loop.member.team.fail(thrown);
    } else {
      loop.results().clear();
    }
    loop.member.pop(loop);
  }

  public static void dimension(Loop loop, int level, long first, long step, long trips) {
    loop.order.dimension(level, first, step, trips);
  }
}
