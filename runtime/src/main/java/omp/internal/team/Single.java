package omp.internal.team;

import omp.internal.hook.Hooks;
import omp.internal.sync.Line;
import omp.internal.sync.OutOfLine;
import omp.tool.SyncKind;

/**
 * Chooses the member that runs a single block. Member 0 is preferred, so that the line that records
 * the choice stays in its cache: the others go straight into the closing barrier, and look at the
 * line only if they have to wait there. One that then takes the block has already arrived, so
 * member 0 holds the barrier back until that block is done.
 */
public final class Single {
  /** The member has yet to arrive at the closing barrier. */
  private static final int OUTSIDE = 0;

  /** It runs the block from inside the barrier. */
  private static final int ARRIVED = 1;

  /** It has been through the barrier already. */
  private static final int PASSED = 2;

  private Single() {}

  /** Returns whether this member of a team of several runs the block. */
  public static boolean begin(Member member, boolean nowait) {
    Barrier barrier = Barrier.of(member);
    member.steps++;
    if (nowait || member.number == 0 || Hooks.ON || member.hasTasks()) {
      return take(barrier.singleTaken, member);
    }
    barrier.arrive(member);
    if (!barrier.depart(member, true)) {
      if (take(barrier.singleTaken, member)) {
        member.singleState = ARRIVED;
        return true;
      }
      barrier.depart(member, false);
    }
    member.singleState = PASSED;
    return false;
  }

  /** The closing barrier of a block that {@link #begin} dealt without {@code nowait}. */
  @OutOfLine
  public static void await(Member member, Site site, boolean ran) {
    if (Hooks.ON || member.size == 1) {
      Barrier.await(member, SyncKind.BARRIER_IMPLICIT_WORKSHARE, site);
      return;
    }
    Barrier barrier = Barrier.of(member);
    int state = member.singleState;
    member.singleState = OUTSIDE;
    if (ran && member.number != 0) {
      if (member.hasTasks()) {
        member.finishTasks();
      }
      barrier.singleDone.publish(member.steps);
      member.team.seats[0].bell.ring();
    } else if (!ran && member.number == 0) {
      for (int round = 0; barrier.singleDone.value != member.steps; ) {
        member.team.leaveIfOver();
        round = member.pauseOrHelp(round);
      }
    }
    if (state == OUTSIDE) {
      Barrier.await(member);
      return;
    }
    if (state == ARRIVED) {
      barrier.depart(member, false);
    }
    member.team.leaveIfOver();
  }

  /** Whoever took a later block had passed this one, so this one is taken too. */
  private static boolean take(Line taken, Member member) {
    long seen = taken.value;
    return seen < member.steps && taken.compareAndSet(seen, member.steps);
  }
}
