package omp.internal.loop;

import java.util.Objects;
import omp.internal.reduce.Results;
import omp.tool.SyncKind;
import org.jspecify.annotations.Nullable;

/** The step between the two passes of a scan. */
final class Scans {
  private Scans() {}

  /** Publishes the member's sum, waits for the others', and returns that of the earlier ones. */
  static Results exchange(Loop loop, @Nullable Dispatch dispatch) {
    Results mine = Results.create();
    mine.take(loop.results());
    if (dispatch == null) {
      mine.clear();
      return mine;
    }
    dispatch.scanned[loop.index] = mine;
    loop.member.ring.crossBarrier(SyncKind.BARRIER_IMPLEMENTATION, loop.site());
    Results earlier = Results.create();
    for (int i = 0; i < loop.index; i++) {
      earlier.add(Objects.requireNonNull(dispatch.scanned[i]));
    }
    return earlier;
  }
}
