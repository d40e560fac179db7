package omp.internal.loop;

import omp.internal.config.Settings;
import omp.internal.sync.Line;
import omp.internal.team.Barrier;
import omp.internal.team.Site;
import omp.internal.team.Team;
import omp.tool.SyncKind;
import org.jspecify.annotations.Nullable;

/**
 * One member's way round its team's dispatches. After {@code nowait}, members may be in different
 * loops, so the n-th loop that shares anything uses the n-th dispatch of a ring. A member that has
 * come all the way round with no barrier waits until everyone has left that dispatch.
 */
final class DispatchRing {
  private static final int LENGTH = Settings.DISPATCH_BUFFERS;

  private final LoopMember member;

  /** How many such loops the member has left. Written by it alone, with release ordering. */
  private final Line left = Line.create();

  /** The dispatches that this member has met. */
  private @Nullable Dispatch @Nullable [] known;

  /** The ring itself, which member 0 keeps. Guarded by this. */
  private @Nullable Dispatch @Nullable [] shared;

  /** How many such loops the member has entered, and how many everyone is known to have left. */
  private long entered, leftByAll;

  private int position;
  private int barriers;
  private long epoch;

  DispatchRing(LoopMember member) {
    this.member = member;
  }

  /** Numbers the present loop; positive, and the same in every member. */
  long use() {
    return entered;
  }

  Dispatch enter() {
    if (barriers != member.barriers || epoch != member.epoch) {
      barriers = member.barriers;
      epoch = member.epoch;
      leftByAll = entered;
    }
    if (entered - leftByAll >= LENGTH) {
      awaitOthers(entered - LENGTH + 1);
    }
    entered++;
    position = position + 1 < LENGTH ? position + 1 : 0;
    if (known == null) {
      known = new Dispatch[LENGTH];
    }
    Dispatch dispatch = known[position];
    if (dispatch == null) {
      dispatch = ((LoopMember) member.team.member(0)).ring.share(position, member.team.size());
      known[position] = dispatch;
    }
    return dispatch;
  }

  private synchronized Dispatch share(int index, int size) {
    if (shared == null) {
      shared = new Dispatch[LENGTH];
    }
    Dispatch dispatch = shared[index];
    if (dispatch == null) {
      dispatch = new Dispatch(size);
      shared[index] = dispatch;
    }
    return dispatch;
  }

  private void awaitOthers(long needed) {
    Team team = member.team;
    long least = entered;
    for (int i = 0; i < team.size(); i++) {
      Line other = ((LoopMember) team.member(i)).ring.left;
      for (int round = 0; other.value < needed; ) {
        round = member.pauseFor(round, 0);
      }
      least = Math.min(least, other.value);
    }
    leftByAll = least;
  }

  void leave() {
    left.publish(entered);
    member.team.wakeWaitersUpTo(0);
  }

  /** No thread is in the team. */
  void reset() {
    known = null;
    shared = null;
    entered = 0;
    leftByAll = 0;
    position = 0;
    left.publish(0);
  }

  /** A barrier in the middle of a loop, which shows only that the earlier ones are over. */
  void crossBarrier(SyncKind kind, Site site) {
    Barrier.await(member, kind, site);
    barriers = member.barriers;
    leftByAll = entered - 1;
  }
}
