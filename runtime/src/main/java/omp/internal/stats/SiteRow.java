package omp.internal.stats;

import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import omp.tool.SourceLocation;

/** The figures that a report derives for one location. Shares are of all its threads' time. */
record SiteRow(SiteTally tally) {
  SourceLocation location() {
    return tally.location;
  }

  boolean isRegion() {
    return tally.kind == SiteTally.Kind.REGION;
  }

  boolean isIndividual() {
    return tally.kind == SiteTally.Kind.INDIVIDUAL;
  }

  IntStream threadNums() {
    return IntStream.range(0, tally.laneCount()).filter(lane -> tally.calls(lane) > 0);
  }

  int threads() {
    return (int) threadNums().count();
  }

  long calls() {
    return combine(tally::calls);
  }

  /** Elapsed time for what a team does together, and the sum over the threads for the rest. */
  long time() {
    return isRegion() ? tally.wall : combine(tally::spent);
  }

  double meanTime() {
    return ratio(time(), calls());
  }

  /** How far the mean thread's work falls short of the busiest one's: 0 when they are equal. */
  double imbalance() {
    if (isRegion()) {
      return ratio(tally.largestWork - tally.meanWork, tally.largestWork);
    }
    long largest = lanes(lane -> tally.spent(lane, Activity.WORK)).max().orElse(0);
    return ratio(largest * threads() - spent(Activity.WORK), largest * threads());
  }

  double waiting() {
    return share(Activity.BARRIER) + share(Activity.LOCK);
  }

  double share(Activity activity) {
    return shareOf(spent(activity));
  }

  double shareOf(long nanos) {
    return ratio(nanos, lanes(tally::spent).sum());
  }

  /** The share of one thread's time here that it spent waiting for the others. */
  double barrierShare(int threadNum) {
    return ratio(tally.spent(threadNum, Activity.BARRIER), tally.spent(threadNum));
  }

  long spent(Activity activity) {
    return lanes(lane -> tally.spent(lane, activity)).sum();
  }

  private long combine(IntToLongFunction figure) {
    return isIndividual() ? lanes(figure).sum() : lanes(figure).max().orElse(0);
  }

  private LongStream lanes(IntToLongFunction figure) {
    return threadNums().mapToLong(figure);
  }

  private static double ratio(long part, long whole) {
    return whole == 0 ? 0 : (double) part / (double) whole;
  }
}
