package omp.internal.hook;

import java.util.ArrayList;
import java.util.List;
import omp.tool.Dependence;
import omp.tool.SourceLocation;
import omp.tool.TaskInfo;
import omp.tool.ThreadInfo;
import omp.tool.ThreadKind;
import omp.tool.ThreadState;
import omp.tool.Tool;
import org.jspecify.annotations.Nullable;

/** A thread as tools see it. Only that thread writes the mutable fields, with plain stores. */
final class ThreadRecord extends ThreadInfo {
  private final Thread thread = Thread.currentThread();
  private final long id;

  /** Null on a worker. */
  final @Nullable TaskRecord initialTask;

  /** The items of the task that this thread is creating. */
  final List<Dependence> pendingDependences = new ArrayList<>();

  /** The unfinished tasks that those items order it after. */
  final List<TaskRecord> pendingPredecessors = new ArrayList<>();

  Scope scope = new Scope(null);
  ThreadState state;
  @Nullable TaskRecord task;
  int threadNum;

  /**
   * A worker's latest share. It may go on running that region's tasks after the share has ended.
   */
  @Nullable TaskRecord lastShare;

  int lastThreadNum;

  /** What the state was before the wait for a mutex; null when it is not waiting for one. */
  private @Nullable ThreadState stateBeforeMutex;

  ThreadRecord(long id, ThreadKind kind) {
    this.id = id;
    state = kind == ThreadKind.INITIAL ? ThreadState.WORK_SERIAL : ThreadState.IDLE;
    initialTask = kind == ThreadKind.INITIAL ? TaskRecord.initial(this) : null;
    task = initialTask;
  }

  Scope open(Scope.Kind kind, @Nullable SourceLocation location) {
    endMutexWait(); // An interrupt or a time-out ends such a wait with no event.
    Scope inner = scope.spareInner;
    if (inner == null) {
      inner = new Scope(scope);
      scope.spareInner = inner;
    }
    inner.kind = kind;
    inner.location = location;
    inner.outerState = state;
    inner.outerTask = task;
    inner.outerThreadNum = threadNum;
    scope = inner;
    return inner;
  }

  /**
   * Ends what an exception left open inside the innermost scope of this kind, and returns that
   * scope. Returns null, and ends nothing, if the current task has no such scope.
   */
  @Nullable Scope unwindTo(Scope.Kind kind) {
    Scope target = scope;
    while (target != null && target.kind != kind) {
      if (target.kind.isTask() && kind != Scope.Kind.IMPLICIT_TASK) {
        return null;
      }
      target = target.outer;
    }
    while (target != null && scope != target) {
      closeInnermost();
    }
    return target;
  }

  void close(Scope.Kind kind) {
    if (unwindTo(kind) != null) {
      closeInnermost();
    }
  }

  void closeInnermost() {
    Scope ending = scope;
    for (Tool tool : Tools.active) {
      ending.announceEnd(this, tool);
    }
    stateBeforeMutex = null;
    state = ending.outerState;
    task = ending.outerTask;
    threadNum = ending.outerThreadNum;
    ending.outerTask = null;
    if (ending.outer != null) {
      scope = ending.outer;
    }
  }

  void beginMutexWait(ThreadState waiting) {
    endMutexWait();
    stateBeforeMutex = state;
    state = waiting;
  }

  void endMutexWait() {
    if (stateBeforeMutex != null) {
      state = stateBeforeMutex;
      stateBeforeMutex = null;
    }
  }

  /** Returns the state for running the program's own code in the current task. */
  ThreadState workState() {
    return task == null || task.region() == null
        ? ThreadState.WORK_SERIAL
        : ThreadState.WORK_PARALLEL;
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public Thread thread() {
    return thread;
  }

  @Override
  public ThreadKind kind() {
    return initialTask == null ? ThreadKind.WORKER : ThreadKind.INITIAL;
  }

  @Override
  public ThreadState state() {
    return state;
  }

  @Override
  public @Nullable TaskInfo task() {
    return task;
  }

  @Override
  public int threadNum() {
    return threadNum;
  }
}
