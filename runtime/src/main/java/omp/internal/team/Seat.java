package omp.internal.team;

import omp.internal.sync.Bell;
import omp.internal.sync.Line;
import org.jspecify.annotations.Nullable;

/**
 * The side of a member that other threads see. Its own fields change only between regions, or when
 * a thread goes to sleep.
 *
 * <p>A fork comes in one cache line, and the join goes back in another, with the results. With one
 * line for both, the parent's polling would take it from the worker while that runs its share.
 *
 * <pre>
 * word:     epoch (46 bits) | constructs met (16) | phase (2)
 * mailbox:  POSTED                the seat's worker must run the share
 *           OFFERED -> CLAIMED    the worker or the parent runs it, whoever claims it first
 * reply:    DONE
 * </pre>
 */
public final class Seat {
  static final int DONE = 0;
  static final int CLAIMED = 1;
  static final int POSTED = 2;
  static final int OFFERED = 3;
  static final int PHASE = 3;

  static final int EPOCH_SHIFT = 18;
  static final long LAST_EPOCH = -1L >>> EPOCH_SHIFT;

  private static final int STEPS = 0xFFFF;
  private static final Seat[] NONE = {};

  public final Member member;
  final Team team;
  public final int index;

  /** Written by the parent with release ordering, and claimed by compare-and-set. */
  final Line mailbox = Line.create();

  /** Written by whoever ran the share, with release ordering. */
  final Line reply = Line.create();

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

  static long word(long epoch, long steps, int phase) {
    return epoch << EPOCH_SHIFT | (steps & STEPS) << 2 | phase;
  }

  static long epoch(long word) {
    return word >>> EPOCH_SHIFT;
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

  public boolean isWorkerAsleep() {
    Worker present = worker;
    return present != null && present.bell.hasSleeper();
  }

  boolean claim(long offer) {
    return mailbox.compareAndSet(offer, offer - OFFERED + CLAIMED);
  }
}
