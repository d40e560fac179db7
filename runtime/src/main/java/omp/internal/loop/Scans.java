package omp.internal.loop;

import java.util.Objects;
import omp.internal.reduce.Results;
import omp.tool.SyncKind;
import org.jspecify.annotations.Nullable;

/** The step between the two passes of a scan. */
final class Scans {
  private Scans() {}

  /** Nobody needs the sum of the last share. That is worth skipping in a team of one or two. */
  static long endOfFirstPass(Loop loop) {
    boolean skips = loop.size <= 2 && loop.deal == Deal.SHARES;
    return skips
        ? loop.first + Deal.shareStart(loop.end - loop.first, loop.size - 1, loop.size)
        : loop.end;
  }

  /**
   * Publishes the member's sum, waits for the others', and returns that of the earlier shares.
   *
   * @param skipped whether the members have summed only the first share, between them
   */
  static Results exchange(Loop loop, @Nullable Dispatch dispatch, boolean skipped) {
    Results mine = Results.create();
    mine.take(loop.results());
    if (dispatch == null) {
      mine.clear();
      return mine;
    }
    dispatch.scanned[loop.index] = mine;
    loop.member.ring.crossBarrier(SyncKind.BARRIER_IMPLEMENTATION, loop.site());
    Results earlier = Results.create();
    int sums = skipped && loop.index > 0 ? loop.size : loop.index;
    for (int i = 0; i < sums; i++) {
      earlier.add(Objects.requireNonNull(dispatch.scanned[i]));
    }
    return earlier;
  }
}
