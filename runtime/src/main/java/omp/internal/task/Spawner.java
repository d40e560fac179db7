package omp.internal.task;

import omp.internal.config.Settings;
import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.sync.OutOfLine;
import omp.internal.sync.Waiter;
import omp.tool.DependenceKind;
import omp.tool.SyncKind;
import org.jspecify.annotations.Nullable;

/**
 * Decides what becomes of a new task: it runs now, is queued, or waits for its predecessors.
 *
 * <pre>
 * create = depend* submit
 * </pre>
 */
public final class Spawner {
  /** A stalled producer may make this many more tasks for each sleep that has timed out. */
  private static final int TASKS_PER_TIMEOUT = 1024;

  private static final int MOST_TIMEOUTS = 1000;

  private Spawner() {}

  /** Orders the task after its earlier siblings. */
  @OutOfLine
  public static void depend(
      TaskMember member, Task task, DependenceKind kind, @Nullable Object base, long index) {
    if (Hooks.ON) {
      Events.taskDepend(announce(member, task), kind, base, index);
    }
    Task creator = member.record();
    if (creator.table == null) {
      creator.table = new DependenceTable();
      member.tasked = true;
    }
    if (task.node == null) {
      task.node = new Node(task);
    }
    Subject subject = creator.table.find(base, index);
    if (kind == DependenceKind.IN) {
      subject.read(task.node);
    } else if (kind == DependenceKind.MUTEXINOUTSET && task.mayDefer && !creator.isFinal) {
      subject.exclude(task.node, creator.table);
    } else {
      // A task that cannot be put aside waits for the whole set instead.
      subject.write(task.node);
    }
  }

  /** Tells the tools of the task, once. */
  private static @Nullable Object announce(TaskMember member, Task task) {
    if (task.toolTask == null && task.site != null) {
      boolean inFinal = member.current.isFinal;
      task.toolTask =
          Events.taskCreate(task.site, task.mayDefer && !inFinal, task.isFinal || inFinal);
    }
    return task.toolTask;
  }

  @OutOfLine
  public static void submit(TaskMember member, Task task) {
    if (Hooks.ON) {
      Events.taskSubmit(announce(member, task));
    }
    task.priority = Math.max(0, Math.min(task.priority, Settings.MAX_TASK_PRIORITY));
    boolean mayDefer = task.mayDefer && !member.current.isFinal;
    if (mayDefer && isInsideInitialiser(member, task)) {
      // Its descendants are inside too, and need not each find that out.
      member.deque.open(1);
      try {
        place(member, task, false);
      } finally {
        member.deque.open(member.size);
      }
    } else {
      place(member, task, mayDefer);
    }
    // Outside any region no barrier comes to forget the dependences, and with them their objects.
    if (member.team.parent == null && member.current.unfinishedChildren() == 0) {
      member.current.table = null;
    }
  }

  /** A thread that stole the task could block on the class whose initialiser waits for it. */
  private static boolean isInsideInitialiser(TaskMember member, Task task) {
    return member.size > 1 && task.site != null && member.isInsideInitialiser(task.site);
  }

  private static void place(TaskMember member, Task task, boolean mayDefer) {
    Node node = task.node;
    if (node != null && node.hasEdges()) {
      if (mayDefer) {
        enrol(member, task);
        if (node.seal()) {
          start(member, task, isWanted(member, task));
        }
        throttle(member);
        return;
      }
      awaitPredecessors(member, node);
    }
    boolean queued = mayDefer && isWanted(member, task);
    if (queued || task.event != null || (node != null && !node.exclusions.isEmpty())) {
      enrol(member, task);
    } else {
      task.adopt(member);
    }
    start(member, task, queued);
  }

  /** Submits a task that is queued whenever another thread could take it. */
  public static void submitEagerly(TaskMember member, Task task) {
    if (member.size > 1
        && task.mayDefer
        && !member.current.isFinal
        && task.priority <= 0
        && !isInsideInitialiser(member, task)) {
      if (Hooks.ON) {
        Events.taskSubmit(announce(member, task));
      }
      enrol(member, task);
      start(member, task, true);
    } else {
      submit(member, task);
    }
  }

  private static boolean isWanted(TaskMember member, Task task) {
    return (task.priority > 0 && member.size > 1)
        ? member.teamQueue().size() < TeamQueue.MOST_QUEUED
        : member.deque.wantsTask(member.depth);
  }

  /** Counts the task as unfinished, for it may outlast this call. */
  private static void enrol(TaskMember member, Task task) {
    Task creator = member.record();
    task.adopt(member);
    task.parent = creator;
    creator.children++;
    task.group.enter();
    member.tasked = true;
    member.team.expectTasks(member);
  }

  private static void start(TaskMember member, Task task, boolean queued) {
    if (queued) {
      member.enqueue(task);
    } else {
      Runner.run(member, task);
    }
    member.team.leaveIfOver();
  }

  private static void awaitPredecessors(TaskMember member, Node node) {
    node.awaited = true;
    node.task.runner = member;
    Wait wait = new Wait(member.current, null);
    node.seal();
    if (Hooks.ON) {
      Events.syncBegin(SyncKind.TASKWAIT, node.task.site);
    }
    for (int round = 0; !node.isReady(); ) {
      round = wait.helpOrPause(member, round);
    }
    if (Hooks.ON) {
      Events.syncEnd();
    }
  }

  /**
   * Holds back a producer that is far ahead, so that blocked tasks do not fill the heap. If they
   * make no progress, they may be waiting for the producer itself, so it goes on: at once if an
   * event is due, and else in proportion to the time that it has waited.
   */
  private static void throttle(TaskMember member) {
    Task creator = member.current;
    DependenceTable table = creator.table;
    if (table == null || creator.unfinishedChildren() < table.window) {
      return;
    }
    Wait wait = new Wait(creator, null);
    for (int round = 0; creator.unfinishedChildren() > table.window / 2; ) {
      long before = creator.unfinishedChildren();
      round = wait.helpOrPause(member, round);
      if (Waiter.timedOut(round)
          && creator.unfinishedChildren() == before
          && (member.awaitsEvent()
              || Waiter.timeouts(round)
                  >= Math.min(MOST_TIMEOUTS, table.window / TASKS_PER_TIMEOUT))) {
        table.window *= 2;
        return;
      }
    }
  }
}
