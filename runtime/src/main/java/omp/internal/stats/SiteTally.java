package omp.internal.stats;

import java.util.Arrays;
import omp.tool.SourceLocation;
import omp.tool.WorkKind;
import org.jspecify.annotations.Nullable;

/** Time spent at one source location, kept in a lane for each thread number and by activity. */
final class SiteTally {
  enum Kind {
    /** Timed from fork to join. */
    REGION,
    /** The whole team meets it together, so one call is counted for the team. */
    COLLECTIVE,
    /** Each thread meets it alone: a task, a critical section or a masked block. */
    INDIVIDUAL
  }

  private static final int CALLS = Activity.IN_REGION;
  private static final int LANE = CALLS + 1;

  final SourceLocation location;
  final Kind kind;

  /** The region in which it last ran. */
  @Nullable SourceLocation enclosing;

  /** Of a loop: its latest schedule, and its iterations summed over the calls. */
  @Nullable WorkKind schedule;

  double iterations;

  /** Of a region, summed over the calls: its length, and the largest and mean work of a member. */
  long wall;

  long largestWork;
  long meanWork;

  /** Of a region: the time until its members began, summed over the members and the calls. */
  long lateStarts;

  private long[] lanes = new long[0];

  SiteTally(SourceLocation location, Kind kind) {
    this.location = location;
    this.kind = kind;
  }

  void call(int threadNum) {
    lanesUpTo(threadNum)[threadNum * LANE + CALLS]++;
  }

  void add(int threadNum, Activity activity, long nanos) {
    lanesUpTo(threadNum)[threadNum * LANE + activity.ordinal()] += nanos;
  }

  private long[] lanesUpTo(int threadNum) {
    if (lanes.length <= threadNum * LANE) {
      lanes = Arrays.copyOf(lanes, (threadNum + 1) * LANE);
    }
    return lanes;
  }

  void addAll(SiteTally other) {
    long[] theirs = other.lanes;
    long[] mine = lanesUpTo(theirs.length / LANE - 1);
    for (int i = 0; i < theirs.length; i++) {
      mine[i] += theirs[i];
    }
    enclosing = other.enclosing != null ? other.enclosing : enclosing;
    schedule = other.schedule != null ? other.schedule : schedule;
    iterations += other.iterations;
    wall += other.wall;
    largestWork += other.largestWork;
    meanWork += other.meanWork;
    lateStarts += other.lateStarts;
  }

  int laneCount() {
    return lanes.length / LANE;
  }

  long calls(int threadNum) {
    return lanes[threadNum * LANE + CALLS];
  }

  long spent(int threadNum, Activity activity) {
    return lanes[threadNum * LANE + activity.ordinal()];
  }

  long spent(int threadNum) {
    return Arrays.stream(lanes, threadNum * LANE, threadNum * LANE + CALLS).sum();
  }
}
