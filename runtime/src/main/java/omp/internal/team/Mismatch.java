package omp.internal.team;

import java.lang.invoke.VarHandle;

/**
 * Finds a barrier or work-sharing construct that some member has passed by. A member looks only
 * after a sleep has timed out, so the fast paths pay for nothing but the counting.
 */
final class Mismatch {
  private Mismatch() {}

  static long arrival(int barriers, long steps) {
    return (long) barriers << 32 | Integer.toUnsignedLong((int) steps);
  }

  /** Throws if the barrier that the member waits in can never complete. */
  static void checkBarrier(Member waiting) {
    for (int i = 0; i < waiting.team.size; i++) {
      Member other = waiting.team.member(i);
      long arrival = other.arrival;
      if (hasFinished(other, waiting) && other.barriers - waiting.barriers < 0) {
        throw failure(waiting, other, "left the region without reaching a barrier that");
      }
      if ((int) (arrival >>> 32) == waiting.barriers && (int) arrival != (int) waiting.steps) {
        throw differs(waiting, other);
      }
    }
  }

  /** Throws if another member has skipped the work-sharing construct that this one waits in. */
  static void checkWorksharing(Member waiting) {
    for (int i = 0; i < waiting.team.size; i++) {
      Member other = waiting.team.member(i);
      long arrival = other.arrival;
      boolean inNextBarrier = (int) (arrival >>> 32) == waiting.barriers + 1;
      if ((hasFinished(other, waiting) && other.steps - waiting.steps < 0)
          || (inNextBarrier && (int) arrival - (int) waiting.steps < 0)) {
        throw differs(waiting, other);
      }
    }
  }

  static IllegalStateException differs(Member one, Member other) {
    return failure(one, other, "did not meet the same loops, sections and single blocks that");
  }

  private static boolean hasFinished(Member other, Member waiting) {
    boolean finished = other.finishedEpoch == waiting.epoch;
    VarHandle.acquireFence();
    return finished;
  }

  private static IllegalStateException failure(Member one, Member other, String what) {
    // A member that was stopped has skipped constructs with good reason.
    one.team.leaveIfOver();
    Site region = one.team.site();
    IllegalStateException mismatch =
        new IllegalStateException(
            (region == null ? "" : region.describe() + ": ")
                + ("thread " + other.seat.index + " " + what + " thread " + one.seat.index)
                + " reached; every thread of a team must reach each barrier and work-sharing"
                + " construct, in the same order");
    one.team.fail(mismatch);
    return mismatch;
  }
}
