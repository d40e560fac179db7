package omp.internal.team;

import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import omp.internal.place.Position;
import omp.internal.sync.Line;
import omp.internal.sync.Padded;
import omp.internal.sync.Waiter;
import org.jspecify.annotations.Nullable;

/**
 * An implicit task: one thread number of one team. The fields belong to whichever thread is running
 * it, and pass from one to the next through the seat's mailbox. Subclasses add tasks, loops and
 * results.
 */
public abstract class Member extends Padded {
  /** Waits inside a region end in sleep even under an infinite block time. */
  private static final long MOST_SPIN_NANOS = 200_000_000;

  /** Bounds the time that a sleeper takes to see the failure of an enclosing team. */
  private static final long MOST_SLEEP_NANOS = 100_000_000;

  private static final long NO_PROGRESS = Long.MAX_VALUE;

  private static final AtomicInteger IDS = new AtomicInteger();

  /** Makes the members of every team under one root. */
  public interface Factory {
    Member create(Team team, int index);
  }

  public final Team team;
  public final Seat seat;

  @SuppressWarnings("NullAway.Init") // Set by attach, before the member runs.
  public ThreadContext context;

  /** The thread number and team size that the user sees: 0 and 1 for the members of a league. */
  public int number, size;

  public Controls controls = Controls.INITIAL;

  /** Counts work-sharing constructs. It is the same in all members at a barrier and at the join. */
  public long steps;

  /** Counts barriers. */
  public int barriers;

  /** Identifies the region among those of the team. Never 0 in a team of several. */
  public long epoch;

  /** How many enclosing constructs forbid a barrier or work-sharing. */
  public int confined;

  /** Whether the user's code has asked about its thread or team. Others read it as a hint. */
  public boolean observed;

  /** The member whose threadprivate copies this one uses: a caller keeps its own in its teams. */
  public final Member home;

  /** Spreads members over hash tables. */
  public final int id;

  /** Barrier and construct counts on entering the last barrier. Read by {@link Mismatch}. */
  long arrival;

  /** The epoch in which the body last ended. Read by {@link Mismatch}. */
  long finishedEpoch;

  /** The last epoch in which the seat's worker ran the share. Only workers use it. */
  long servedEpoch;

  /** Whether the caller is running the shares one after another, and has told no worker. */
  boolean quiet;

  /** What the member is broadcasting. Others read it between two barriers. */
  @Nullable Object @Nullable [] offered;

  /** Where the member stands in a single construct; see {@link Single}. */
  int singleState;

  /** Counts the workers under this member's thread limit, if it is a root or leads a team. */
  final AtomicInteger limitedWorkers = new AtomicInteger();

  private @Nullable Fork fork;

  protected Member(Team team, int index) {
    this.team = team;
    this.seat = new Seat(this, team, index);
    this.home = index == 0 && team.parent != null ? team.parent.home : this;
    this.id = IDS.getAndIncrement();
  }

  /** Runs the region's code for this member. */
  protected abstract void runBody(Site site) throws Throwable;

  /** Prepares for the tasks of a region. */
  protected abstract void openTasks();

  /** Returns whether tasks that this member made may be unfinished. */
  protected abstract boolean hasTasks();

  /** Runs tasks until all that descend from this member have finished. */
  protected abstract void finishTasks();

  /** Returns whether some queue of the team seems to hold a task. */
  protected abstract boolean seesTask();

  /** Runs any one task of the team; returns false if there was none. */
  protected abstract boolean runAnyTask();

  /** Lets go of the tasks that have run. No thread is in the team. */
  protected abstract void releaseTasks();

  /** Puts the member's results, if they fit, in the line that ends its share. */
  protected abstract void exportResults(Line reply);

  /** Folds in a child's results: from its reply if it exported them, else from the child. */
  protected abstract void foldResults(Member child, @Nullable Line reply);

  /** On member 0, once the caller has read the results: lets go of the user's objects. */
  protected abstract void releaseResults();

  /** Returns to the state of a new member. No thread is in the team. */
  protected void reset() {
    steps = 0;
    barriers = 0;
    arrival = 0;
    confined = 0;
    singleState = 0;
    offered = null;
  }

  /** Returns whether a task is running in place of the region's own code. */
  public abstract boolean isInExplicitTask();

  @SuppressWarnings("ReferenceEquality") // Equal controls that are not the same cost one store.
  final void attach(ThreadContext thread, long regionEpoch) {
    // Reference stores cost a collector barrier, so they are made only on a change.
    if (context != thread) {
      context = thread;
    }
    if (controls != team.controls) {
      controls = team.controls;
    }
    epoch = regionEpoch;
    number = team.league ? 0 : seat.index;
    size = team.league ? 1 : team.size;
  }

  final void markFinished() {
    VarHandle.releaseFence();
    finishedEpoch = epoch;
  }

  /** Returns a fork that is not in use, with the team of this member's last region if possible. */
  public final Fork idleFork() {
    Fork first = fork;
    if (first == null) {
      first = Fork.create(this);
      if (team.depth < Fork.DEEPEST_KEPT) {
        fork = first;
      }
    }
    return first.firstIdle();
  }

  /** Returns the root or league member that this one descends from, or is. */
  public final Member initialMember() {
    Member initial = this;
    while (initial.team.parent != null && !initial.team.league) {
      initial = initial.team.parent;
    }
    return initial;
  }

  /** Returns the member at a nesting level that this one descends from, or is; else null. */
  public final @Nullable Member ancestor(int level) {
    Member ancestor = this;
    while (ancestor != null && ancestor.team.level > level) {
      ancestor = ancestor.team.parent;
    }
    return level > team.level ? null : ancestor;
  }

  /** Returns whether this is the caller, running a share that it expects to be short, alone. */
  public final boolean isQuiet() {
    return quiet;
  }

  /**
   * Offers the remaining shares to the workers after all, because the share is taking longer than
   * expected.
   */
  public final void recruit() {
    long offer = Seat.word(epoch, 0, Seat.OFFERED);
    // The shares that have not run are the later children of this member and its ancestors.
    for (int node = seat.index; ; node = Tree.JOIN.parent(node)) {
      team.seats[node].member.quiet = false;
      for (Seat child : team.seats[node].joinChildren) {
        if (child.index > seat.index) {
          child.mailbox.publish(offer);
          child.wakeWorker();
        }
      }
      if (node == 0) {
        return;
      }
    }
  }

  /** Returns the member's numbers, as an affinity format shows them. */
  public final Position position() {
    Member initial = initialMember();
    Member ancestor = ancestor(team.level - 1);
    observed = true;
    return new Position(
        team.level,
        number,
        size,
        ancestor == null ? -1 : ancestor.number,
        initial.seat.index,
        initial.team.size);
  }

  /** Returns whether work from the site must stay on this thread, or risk a deadlock. */
  public final boolean isInsideInitialiser(Site site) {
    boolean inside = context.initialiserCheck.isInsideInitialiser(site);
    site.countFork();
    return inside;
  }

  /** Throws unless every thread of the team can be expected to reach the construct. */
  public final void checkUnconfined(@Nullable Site site) {
    if (confined != 0 || isInExplicitTask()) {
      throw new IllegalStateException(
          (site == null ? "barrier" : site.describe())
              + " needs the whole team, but was reached inside a loop, single, critical or task"
              + " of that team; move it out, or give it a parallel region of its own");
    }
  }

  /** One round of a wait that nothing cuts short. See {@link Waiter}. */
  public final int pause(int round) {
    return pause(round, NO_PROGRESS);
  }

  /** One round of a wait for other members, who call {@link Team#wakeWaitersUpTo}. */
  public final int pauseFor(int round, long progress) {
    team.leaveIfOver();
    if (Waiter.timedOut(round)) {
      Mismatch.checkWorksharing(this);
    }
    return pause(round, progress);
  }

  /** One round of a wait during which the member may run any task. */
  final int pauseOrHelp(int round) {
    return team.taskEpoch != 0 && runAnyTask() ? 0 : pause(round, NO_PROGRESS);
  }

  private int pause(int round, long progress) {
    int next = context.pause(round, seat.bell, MOST_SPIN_NANOS, MOST_SLEEP_NANOS);
    if (Waiter.justAnnounced(next)) {
      seat.awaited = progress;
      team.noteSleeper();
    }
    return next;
  }
}
