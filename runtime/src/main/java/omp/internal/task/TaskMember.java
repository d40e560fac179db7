package omp.internal.task;

import omp.internal.config.Settings;
import omp.internal.sync.OutOfLine;
import omp.internal.team.Controls;
import omp.internal.team.Member;
import omp.internal.team.Site;
import omp.internal.team.Team;
import omp.internal.team.Unwind;
import org.jspecify.annotations.Nullable;

/** A member with the stack of tasks that it is in, and its deque. */
public abstract class TaskMember extends Member {
  /** How many explicit tasks are open on this member. */
  int depth;

  /** The depth that {@link #current} stands for. The tasks above it are inline, with no record. */
  int recordDepth;

  /** The innermost task that has a record. */
  Task current;

  Group group;

  /** Whether there may be unfinished tasks or remembered dependences since the last barrier. */
  boolean tasked;

  final Deque deque = new Deque();
  final Thief thief = new Thief(this);

  /** The team's queue, kept by member 0. Made on first need under that member's lock. */
  volatile @Nullable TeamQueue queue;

  private Task implicit;
  private Group implicitGroup;

  protected TaskMember(Team team, int index) {
    super(team, index);
    current = implicit = new Task(null, null, null);
    group = implicitGroup = new Group(null, this, false);
    implicit.runner = this;
  }

  /** Calls an outlined body. */
  public abstract void invoke(
      Site site, long @Nullable [] words, @Nullable Object @Nullable [] refs) throws Throwable;

  @Override
  protected final void openTasks() {
    deque.open(size);
  }

  /** Returns true if the task is to run here and now, as a plain block; else it needs a record. */
  public final boolean beginInline(boolean mayDefer) {
    if ((mayDefer && deque.wantsTask(depth) && !current.isFinal)
        || team.isOver()
        || (Settings.CANCELLATION && group != implicitGroup)) {
      return false;
    }
    depth++;
    return true;
  }

  public final void endInline() {
    if (depth-- == recordDepth) {
      closeRecord();
    }
  }

  /** Ends an inline task that threw, and returns what its creator must throw. */
  public final Throwable failInline(Throwable thrown) {
    endInline();
    if (thrown instanceof Unwind || !team.catchesFailures()) {
      return thrown;
    }
    team.fail(thrown);
    return Unwind.ABORT;
  }

  /** Returns the record of the running task, which gets one now if it is inline. */
  final Task record() {
    if (!hasRecord()) {
      Task task = new Task(null, null, null);
      task.adopt(this);
      task.runner = this;
      task.suspended = current;
      task.suspendedDepth = recordDepth;
      current = task;
      recordDepth = depth;
    }
    return current;
  }

  @SuppressWarnings("NullAway") // An inline task has suspended another.
  private void closeRecord() {
    Task task = current;
    current = task.suspended;
    recordDepth = task.suspendedDepth;
    controls = task.controls;
    task.end();
  }

  /** Changes the controls until the running task ends. */
  public final void setControls(Controls changed) {
    record();
    controls = changed;
  }

  public final boolean isInFinal() {
    return current.isFinal;
  }

  @Override
  public final boolean isInExplicitTask() {
    return depth > 0;
  }

  /** Returns whether the running task has a record. One with none has no children left. */
  public final boolean hasRecord() {
    return depth == recordDepth;
  }

  /** Waits for the children of the running task. */
  public final void taskwait() {
    if (hasRecord()) {
      awaitChildren();
    }
  }

  @OutOfLine
  private void awaitChildren() {
    Task task = current;
    if (task.unfinishedChildren() != 0) {
      Wait wait = new Wait(task, null);
      for (int round = 0; task.unfinishedChildren() != 0; ) {
        round = wait.helpOrPause(this, round);
      }
    }
    task.table = null;
    // A child that failed or was dropped has left no result to go on with.
    team.leaveIfOver();
  }

  /** Runs one descendant of the running task, if one is ready. */
  public final void taskyield() {
    if (hasRecord()) {
      thief.runOne(new Wait(current, null));
    }
    team.leaveIfOver();
  }

  public final void beginGroup() {
    group = new Group(group, this, true);
  }

  /** Waits for the innermost group, and closes it. */
  public final void endGroup() {
    try {
      await(group);
    } finally {
      closeGroup();
    }
  }

  /** Closes a group that an exception leaves. Its tasks must not outlast it. */
  public final void abandonGroup(Throwable thrown) {
    if (thrown instanceof Unwind && team.isOver()) {
      closeGroup();
    } else {
      try {
        endGroup();
      } catch (Unwind over) {
        team.fail(thrown);
        throw over;
      }
    }
  }

  @SuppressWarnings("NullAway") // Only the implicit group has no outer one.
  private void closeGroup() {
    group = group.outer;
  }

  /** Waits for the tasks that may still use the private copies of the running task. */
  public final void drain() {
    if (group.owner == this && group.depth == depth) {
      await(group);
    } else {
      taskwait();
    }
  }

  @OutOfLine
  private void await(Group awaited) {
    if (!awaited.isEmpty()) {
      Wait wait = new Wait(hasRecord() ? current : null, awaited);
      for (int round = 0; !awaited.isEmpty(); ) {
        round = wait.helpOrPause(this, round);
      }
    }
    team.leaveIfOver();
  }

  /** Cancels the innermost {@code taskgroup}; returns false if there is none. */
  public final boolean cancelGroup() {
    Group taskgroup = group.taskgroup();
    if (taskgroup != null) {
      taskgroup.cancelled = true;
    }
    return taskgroup != null;
  }

  public final boolean isGroupCancelled() {
    return Settings.CANCELLATION && group.isCancelled();
  }

  final void enqueue(Task task) {
    if (task.priority > 0) {
      teamQueue().add(task);
    } else {
      deque.push(task);
    }
    team.announceTask(seat.index + 1);
  }

  /** Returns whether some task of the team has ended but for its event. */
  final boolean awaitsEvent() {
    TeamQueue known = primary().queue;
    return known != null && !known.detached.isEmpty();
  }

  final TaskMember primary() {
    return (TaskMember) team.member(0);
  }

  final TeamQueue teamQueue() {
    TaskMember primary = primary();
    synchronized (primary) {
      TeamQueue known = primary.queue;
      known = known != null ? known : new TeamQueue();
      primary.queue = known;
      return known;
    }
  }

  @Override
  protected final boolean hasTasks() {
    return tasked;
  }

  /** A barrier may stand inside a {@code taskgroup}, so there may be several groups to wait for. */
  @Override
  protected final void finishTasks() {
    if (depth > 0) {
      // Only in a team of one can a task get here, and it must not wait for itself.
      taskwait();
      return;
    }
    for (Group open = group; open != null; open = open.outer) {
      for (int round = 0; !open.isEmpty(); ) {
        round = Wait.ANY.helpOrPause(this, round);
      }
    }
    implicit.table = null;
    tasked = false;
  }

  @Override
  protected final boolean seesTask() {
    return thief.seesTask();
  }

  @Override
  protected final boolean runAnyTask() {
    return thief.runOne(Wait.ANY);
  }

  @Override
  protected final void releaseTasks() {
    deque.clear();
  }

  @Override
  protected void reset() {
    super.reset();
    depth = 0;
    recordDepth = 0;
    tasked = false;
    queue = null;
    deque.clear();
    current = implicit = new Task(null, null, null);
    group = implicitGroup = new Group(null, this, false);
    implicit.runner = this;
  }
}
