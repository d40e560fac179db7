package omp.internal.team;

import omp.internal.sync.Bell;
import omp.internal.sync.Line;
import org.jspecify.annotations.Nullable;

/**
 * The side of a member that other threads see. Its own fields change only between regions, or when
 * a thread goes to sleep.
 *
 * <p>A fork and its join pass through one word, so one cache line goes to the worker and comes back
 * with the results:
 *
 * <pre>
 * epoch (32 bits) | constructs met (30) | phase (2)
 *
 * DONE -> POSTED -> DONE                 the seat's worker must run the share
 * DONE -> OFFERED -> CLAIMED -> DONE     the worker or the parent runs it, whoever claims it first
 * </pre>
 */
public final class Seat {
  static final int DONE = 0;
  static final int CLAIMED = 1;
  static final int POSTED = 2;
  static final int OFFERED = 3;
  static final int PHASE = 3;

  private static final Seat[] NONE = {};

  public final Member member;
  final Team team;
  public final int index;
  final Line mailbox = Line.create();

  /** Rung for whichever thread is running the member. */
  public final Bell bell = Bell.create();

  /** The progress that the sleeper at the bell needs; see {@link Team#wakeWaitersUpTo}. */
  volatile long awaited;

  /** Written under the pool's lock, while the team is between regions. */
  @Nullable Worker worker;

  // The neighbours in the trees, for the team's present size.
  Seat[] forkChildren = NONE;
  Seat[] joinChildren = NONE;
  Bell joinParentBell = bell;

  Seat(Member member, Team team, int index) {
    this.member = member;
    this.team = team;
    this.index = index;
  }

  static long word(int epoch, long steps, int phase) {
    return (long) epoch << 32 | Integer.toUnsignedLong((int) steps << 2 | phase);
  }

  static int epoch(long word) {
    return (int) (word >>> 32);
  }

  static int phase(long word) {
    return (int) word & PHASE;
  }

  void connect(Seat[] seats, int size) {
    forkChildren = pick(seats, Tree.FORK.children(index, size));
    joinChildren = pick(seats, Tree.JOIN.children(index, size));
    joinParentBell = index == 0 ? bell : seats[Tree.JOIN.parent(index)].bell;
  }

  private static Seat[] pick(Seat[] seats, int[] indices) {
    Seat[] picked = new Seat[indices.length];
    for (int i = 0; i < indices.length; i++) {
      picked[i] = seats[indices[i]];
    }
    return picked;
  }

  /** Passes a fork down the tree, the largest subtree first. */
  void postToChildren(long word) {
    Seat[] children = forkChildren;
    for (int i = children.length - 1; i >= 0; i--) {
      children[i].mailbox.publish(word);
    }
  }

  void wakeChildren() {
    Seat[] children = forkChildren;
    for (int i = children.length - 1; i >= 0; i--) {
      children[i].wakeWorker();
    }
  }

  void wakeWorker() {
    Worker present = worker;
    if (present != null) {
      present.bell.ring();
    }
  }

  boolean isWorkerAsleep() {
    Worker present = worker;
    return present != null && present.bell.hasSleeper();
  }

  boolean claim(long offer) {
    return mailbox.compareAndSet(offer, offer - OFFERED + CLAIMED);
  }
}
