package omp.internal.stats;

import static omp.internal.stats.Activity.BARRIER;
import static omp.internal.stats.Activity.LOCK;
import static omp.internal.stats.Activity.OVERHEAD;
import static omp.internal.stats.Activity.WORK;

import omp.tool.SourceLocation;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a region. Each member writes a cache line of its own before it signals the join,
 * and the primary thread reads them all after it.
 */
final class RegionRun {
  static final long NOT_YET = Long.MAX_VALUE;

  /** Two cache lines, so that lanes share none however the array is aligned. */
  private static final int LANE = 16;

  private static final int WORKED = 0;
  private static final int WAITED = 1;
  private static final int LOCKED = 2;
  private static final int BEGAN = 3;
  private static final int ENDED = 4;

  final SourceLocation location;
  final long forked;
  private final long[] members;

  /** When the primary left the join. Plain: a worker that sees no value yet is still waiting. */
  long joined = NOT_YET;

  /** The fork and the join of the primary's region before this one. */
  private final long previousFork, previousJoin;

  /** The lanes may hold an earlier run's figures, which then end before this fork. */
  RegionRun(SourceLocation location, long forked, long[] lanes, @Nullable RegionRun previous) {
    this.location = location;
    this.forked = forked;
    members = lanes;
    previousFork = previous == null ? NOT_YET : previous.forked;
    previousJoin = previous == null ? NOT_YET : previous.joined;
  }

  static int laneWords(int mostMembers) {
    return laneOf(mostMembers);
  }

  private static int laneOf(int threadNum) {
    return LANE * threadNum + LANE / 2;
  }

  /** Returns when an earlier run joined; if possible from this one, which spares a cache miss. */
  long joinOf(@Nullable RegionRun earlier, long earlierFork) {
    return earlier == null ? NOT_YET : earlierFork == previousFork ? previousJoin : earlier.joined;
  }

  /** This early store also fetches the lane's cache line while the member works. */
  void memberBegan(int threadNum, long now) {
    int at = laneOf(threadNum);
    if (at < members.length) {
      members[at + BEGAN] = now;
    }
  }

  void memberEnded(int threadNum, Stopwatch watch, Frame task) {
    int at = laneOf(threadNum);
    if (at < members.length) {
      members[at + WORKED] = watch.spentIn(task, WORK);
      members[at + WAITED] = watch.spentIn(task, BARRIER);
      members[at + LOCKED] = watch.spentIn(task, LOCK);
      members[at + ENDED] = watch.lastTick();
    }
  }

  /** A worker whose share was over ran a task, in time that would otherwise count as waiting. */
  void memberHelped(int threadNum, Stopwatch watch, Frame task) {
    int at = laneOf(threadNum);
    if (at < members.length) {
      members[at + WORKED] += watch.spentIn(task, WORK);
      members[at + WAITED] += watch.spentIn(task, BARRIER) - (watch.lastTick() - task.start);
      members[at + LOCKED] += watch.spentIn(task, LOCK);
    }
  }

  /** Splits each member's share of the region's length into work, waiting and the rest. */
  void addTo(SiteTally site, int teamSize, long now) {
    int size = Math.min(teamSize, members.length / LANE);
    long wall = now - forked;
    long largest = 0;
    long sum = 0;
    for (int member = 0; member < size; member++) {
      int at = laneOf(member);
      if (members[at + ENDED] < forked) {
        continue;
      }
      long work = members[at + WORKED];
      long locked = members[at + LOCKED];
      long waited = Math.max(0, members[at + WAITED] + Math.min(joined, now) - members[at + ENDED]);
      site.call(member);
      site.add(member, WORK, work);
      site.add(member, BARRIER, waited);
      site.add(member, LOCK, locked);
      site.add(member, OVERHEAD, Math.max(0, wall - work - waited - locked));
      site.lateStarts += members[at + BEGAN] - forked;
      largest = Math.max(largest, work);
      sum += work;
    }
    site.wall += wall;
    site.largestWork += largest;
    site.meanWork += sum / Math.max(1, size);
  }
}
