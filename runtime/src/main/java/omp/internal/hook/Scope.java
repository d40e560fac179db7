package omp.internal.hook;

import static java.util.Objects.requireNonNull;
import static omp.tool.Endpoint.END;

import omp.tool.DispatchKind;
import omp.tool.MutexKind;
import omp.tool.SourceLocation;
import omp.tool.SyncKind;
import omp.tool.TaskStatus;
import omp.tool.ThreadState;
import omp.tool.Tool;
import omp.tool.WorkKind;
import org.jspecify.annotations.Nullable;

/**
 * Something that a thread has begun and not ended. It remembers enough to announce its own end, so
 * the runtime need not catch exceptions for the sake of tools. Each thread reuses its own.
 */
final class Scope {
  enum Kind {
    /** Stands below all others, and never ends. */
    THREAD,
    IMPLICIT_TASK,
    EXPLICIT_TASK,
    WORK,
    MASKED,
    REDUCTION,
    CRITICAL,
    /** The block of a {@code taskgroup}; it becomes {@link #SYNC} when the wait begins. */
    TASKGROUP,
    SYNC;

    boolean isTask() {
      return this == IMPLICIT_TASK || this == EXPLICIT_TASK;
    }
  }

  final @Nullable Scope outer;
  @Nullable Scope spareInner;
  Kind kind = Kind.THREAD;
  @Nullable SourceLocation location;
  WorkKind work = WorkKind.LOOP_STATIC;
  SyncKind sync = SyncKind.BARRIER_EXPLICIT;
  TaskStatus outcome = TaskStatus.COMPLETE;

  /** The trip count of work, or the wait id of a critical section. */
  long number;

  /** What the thread's state, task and number were when this began. */
  ThreadState outerState = ThreadState.UNDEFINED;

  @Nullable TaskRecord outerTask;
  int outerThreadNum;

  Scope(@Nullable Scope outer) {
    this.outer = outer;
  }

  boolean isYield() {
    return kind == Kind.SYNC && sync == SyncKind.TASKYIELD;
  }

  DispatchKind dispatchKind() {
    if (kind != Kind.WORK) {
      return DispatchKind.TASKLOOP_CHUNK;
    }
    return switch (work) {
      case SECTIONS -> DispatchKind.SECTION;
      case DISTRIBUTE -> DispatchKind.DISTRIBUTE_CHUNK;
      default -> DispatchKind.LOOP_CHUNK;
    };
  }

  ThreadState waitState() {
    return switch (sync) {
      case BARRIER_EXPLICIT -> ThreadState.WAIT_BARRIER_EXPLICIT;
      case BARRIER_IMPLEMENTATION -> ThreadState.WAIT_BARRIER_IMPLEMENTATION;
      case BARRIER_IMPLICIT_WORKSHARE -> ThreadState.WAIT_BARRIER_IMPLICIT_WORKSHARE;
      case BARRIER_IMPLICIT_PARALLEL -> ThreadState.WAIT_BARRIER_IMPLICIT_PARALLEL;
      case BARRIER_TEAMS -> ThreadState.WAIT_BARRIER_TEAMS;
      case TASKWAIT -> ThreadState.WAIT_TASKWAIT;
      case TASKGROUP -> ThreadState.WAIT_TASKGROUP;
      case TASKYIELD -> outerState;
    };
  }

  void announceEnd(ThreadRecord thread, Tool tool) {
    switch (kind) {
      case IMPLICIT_TASK -> tool.implicitTask(thread, END, requireNonNull(thread.task));
      case EXPLICIT_TASK ->
          tool.taskSchedule(
              thread,
              requireNonNull(thread.task),
              outcome,
              outerTask != null ? outerTask : thread.lastShare);
      case WORK -> tool.work(thread, END, work, number, requireNonNull(location));
      case MASKED -> tool.masked(thread, END, requireNonNull(location));
      case REDUCTION -> tool.reduction(thread, END);
      case CRITICAL -> tool.mutexReleased(thread, MutexKind.CRITICAL, number);
      case TASKGROUP -> tool.syncRegion(thread, END, SyncKind.TASKGROUP, location);
      case SYNC -> {
        tool.syncRegionWait(thread, END, sync, location);
        tool.syncRegion(thread, END, sync, location);
      }
      case THREAD -> {}
    }
  }
}
