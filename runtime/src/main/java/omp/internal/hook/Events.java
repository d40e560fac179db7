package omp.internal.hook;

import static omp.tool.Endpoint.BEGIN;
import static omp.tool.Endpoint.END;

import java.lang.ref.Cleaner;
import java.util.List;
import omp.internal.config.Settings;
import omp.internal.stats.Statistics;
import omp.internal.sync.OutOfLine;
import omp.tool.CancelKind;
import omp.tool.CancelStage;
import omp.tool.Dependence;
import omp.tool.DependenceKind;
import omp.tool.DispatchKind;
import omp.tool.MutexKind;
import omp.tool.RegionInfo;
import omp.tool.SourceLocation;
import omp.tool.SyncKind;
import omp.tool.TaskStatus;
import omp.tool.ThreadKind;
import omp.tool.ThreadState;
import omp.tool.Tool;
import omp.tool.WorkKind;
import org.jspecify.annotations.Nullable;

/**
 * What the runtime reports, always under {@code if (Hooks.ON)}. Each call updates the calling
 * thread's {@link ThreadRecord} and tells the active tools; none throws. The order of calls is:
 *
 * <pre>
 * worker = workerBegin member* workerEnd
 * region = Hooks.parallelBegin member reduction? Hooks.parallelEnd
 * member = implicitTaskBegin body syncBegin task* syncEnd implicitTaskEnd
 * work   = workBegin (seekChunk? dispatch body)* workEnd
 * group  = taskgroupBegin body syncBegin task* syncEnd
 * create = taskCreate (taskDepend taskDependence*)* taskSubmit
 * task   = taskBegin body taskEnd
 * mutex  = mutexAcquire (mutexAcquired body mutexReleased | nestLock body nestLock)?
 * </pre>
 *
 * An end also ends whatever an exception left open inside it.
 */
@OutOfLine
public final class Events {
  private Events() {}

  public static void workerBegin() {
    KnownThreads.begin(ThreadKind.WORKER);
  }

  public static void workerEnd() {
    KnownThreads.endCurrent();
  }

  /** Also reached when the hooks are off and only the flight recorder may listen. */
  static @Nullable Object parallelBegin(Location site, int requested, boolean league) {
    boolean recorded = FlightSignal.raised && Tools.flightRecorderListens();
    if (!Hooks.ON && !recorded) {
      return null;
    }
    ThreadRecord thread = KnownThreads.current();
    RegionRecord region = new RegionRecord(site.source(), requested, league, thread.task);
    for (Tool tool : Tools.active) {
      tool.parallelBegin(thread, region);
    }
    thread.endMutexWait();
    thread.state = ThreadState.OVERHEAD;
    return region;
  }

  static void parallelEnd(Object token, int teamSize) {
    ThreadRecord thread = KnownThreads.current();
    RegionRecord region = (RegionRecord) token;
    if (region.teamSize == 0) {
      region.teamSize = teamSize;
    }
    for (Tool tool : Tools.active) {
      tool.parallelEnd(thread, region);
    }
    thread.state = thread.workState();
  }

  public static void implicitTaskBegin(@Nullable Object token, int teamSize, int threadNum) {
    if (token instanceof RegionRecord region) {
      if (region.teamSize == 0) {
        region.teamSize = teamSize;
      }
      ThreadRecord thread = KnownThreads.current();
      thread.open(Scope.Kind.IMPLICIT_TASK, null);
      TaskRecord task = TaskRecord.implicit(thread, region);
      if (thread.task == null) {
        thread.lastShare = task;
        thread.lastThreadNum = threadNum;
      }
      thread.task = task;
      thread.threadNum = threadNum;
      thread.state = ThreadState.WORK_PARALLEL;
      for (Tool tool : Tools.active) {
        tool.implicitTask(thread, BEGIN, task);
      }
    }
  }

  public static void implicitTaskEnd() {
    KnownThreads.current().close(Scope.Kind.IMPLICIT_TASK);
  }

  public static void workBegin(WorkKind kind, Location site, long count) {
    ThreadRecord thread = KnownThreads.current();
    SourceLocation location = site.source();
    Scope scope = thread.open(Scope.Kind.WORK, location);
    scope.work = kind;
    scope.number = count;
    for (Tool tool : Tools.active) {
      tool.work(thread, BEGIN, kind, count, location);
    }
  }

  public static void seekChunk() {
    ThreadRecord thread = KnownThreads.current();
    for (Tool tool : Tools.active) {
      tool.chunkRequest(thread);
    }
  }

  public static void dispatch(long from, long to) {
    ThreadRecord thread = KnownThreads.current();
    DispatchKind kind = thread.scope.dispatchKind();
    for (Tool tool : Tools.active) {
      tool.dispatch(thread, kind, from, to - from);
    }
  }

  public static void workEnd() {
    KnownThreads.current().close(Scope.Kind.WORK);
  }

  public static void maskedBegin(Location site) {
    ThreadRecord thread = KnownThreads.current();
    thread.open(Scope.Kind.MASKED, site.source());
    for (Tool tool : Tools.active) {
      tool.masked(thread, BEGIN, site.source());
    }
  }

  public static void maskedEnd() {
    KnownThreads.current().close(Scope.Kind.MASKED);
  }

  public static void reductionBegin() {
    ThreadRecord thread = KnownThreads.current();
    thread.open(Scope.Kind.REDUCTION, null);
    thread.state = ThreadState.WORK_REDUCTION;
    for (Tool tool : Tools.active) {
      tool.reduction(thread, BEGIN);
    }
  }

  public static void reductionEnd() {
    KnownThreads.current().close(Scope.Kind.REDUCTION);
  }

  public static void taskgroupBegin(@Nullable Location site) {
    ThreadRecord thread = KnownThreads.current();
    SourceLocation location = source(site);
    thread.open(Scope.Kind.TASKGROUP, location);
    for (Tool tool : Tools.active) {
      tool.syncRegion(thread, BEGIN, SyncKind.TASKGROUP, location);
    }
  }

  public static void syncBegin(SyncKind given, @Nullable Location site) {
    ThreadRecord thread = KnownThreads.current();
    SyncKind kind = given;
    if (given == SyncKind.BARRIER_IMPLICIT_PARALLEL) {
      thread.unwindTo(Scope.Kind.IMPLICIT_TASK);
      RegionInfo region = thread.task == null ? null : thread.task.region();
      kind = region != null && region.isLeague() ? SyncKind.BARRIER_TEAMS : given;
    }
    Scope group = kind == SyncKind.TASKGROUP ? thread.unwindTo(Scope.Kind.TASKGROUP) : null;
    Scope scope = group != null ? group : thread.open(Scope.Kind.SYNC, source(site));
    scope.kind = Scope.Kind.SYNC;
    scope.sync = kind;
    thread.state = scope.waitState();
    for (Tool tool : Tools.active) {
      if (group == null) {
        tool.syncRegion(thread, BEGIN, kind, scope.location);
      }
      tool.syncRegionWait(thread, BEGIN, kind, scope.location);
    }
  }

  public static void syncEnd() {
    KnownThreads.current().close(Scope.Kind.SYNC);
  }

  public static void mutexAcquire(MutexKind kind, Object lock, @Nullable Location site) {
    ThreadRecord thread = KnownThreads.current();
    for (Tool tool : Tools.active) {
      tool.mutexAcquire(thread, kind, waitId(lock), source(site));
    }
    switch (kind) {
      case LOCK, NEST_LOCK -> thread.beginMutexWait(ThreadState.WAIT_LOCK);
      case CRITICAL -> thread.beginMutexWait(ThreadState.WAIT_CRITICAL);
      case ATOMIC -> thread.beginMutexWait(ThreadState.WAIT_ATOMIC);
      case ORDERED -> thread.beginMutexWait(ThreadState.WAIT_ORDERED);
      case TEST_LOCK, TEST_NEST_LOCK -> {}
    }
  }

  public static void mutexAcquired(MutexKind kind, Object lock) {
    ThreadRecord thread = KnownThreads.current();
    thread.endMutexWait();
    if (kind == MutexKind.CRITICAL) {
      thread.open(Scope.Kind.CRITICAL, null).number = waitId(lock);
    }
    for (Tool tool : Tools.active) {
      tool.mutexAcquired(thread, kind, waitId(lock));
    }
  }

  public static void mutexReleased(MutexKind kind, Object lock) {
    ThreadRecord thread = KnownThreads.current();
    if (kind == MutexKind.CRITICAL) {
      thread.close(Scope.Kind.CRITICAL);
      return;
    }
    for (Tool tool : Tools.active) {
      tool.mutexReleased(thread, kind, waitId(lock));
    }
  }

  public static void nestLock(Object lock, boolean deeper) {
    ThreadRecord thread = KnownThreads.current();
    thread.endMutexWait();
    for (Tool tool : Tools.active) {
      tool.nestLock(thread, deeper ? BEGIN : END, waitId(lock));
    }
  }

  public static void lockInit(MutexKind kind, Object lock) {
    ThreadRecord thread = KnownThreads.current();
    GuardedTool user = Tools.user;
    if (user != null && user.isActive()) {
      long waitId = waitId(lock);
      user.proxy.lockInit(thread, kind, waitId);
      Collected.LOCKS.register(lock, () -> user.proxy.lockDestroy(kind, waitId));
    }
  }

  public static void flush() {
    ThreadRecord thread = KnownThreads.current();
    for (Tool tool : Tools.active) {
      tool.flush(thread);
    }
  }

  /** Returns the token that names the task in later calls. */
  public static Object taskCreate(Location site, boolean deferred, boolean isFinal) {
    ThreadRecord thread = KnownThreads.current();
    TaskRecord task = TaskRecord.explicit(thread, site.source());
    task.deferred = deferred;
    task.isFinal = isFinal;
    for (Tool tool : Tools.active) {
      tool.taskCreate(thread, task);
    }
    return task;
  }

  public static void taskDepend(
      @Nullable Object token, DependenceKind kind, @Nullable Object base, long index) {
    if (token != null) {
      KnownThreads.current().pendingDependences.add(new Dependence(kind, base, index));
    }
  }

  public static void taskDependence(@Nullable Object predecessor, @Nullable Object successor) {
    if (predecessor instanceof TaskRecord source && successor != null) {
      KnownThreads.current().pendingPredecessors.add(source);
    }
  }

  /** The runtime adds edges item by item, but tools get all the items before the first edge. */
  public static void taskSubmit(@Nullable Object token) {
    ThreadRecord thread = KnownThreads.current();
    if (token instanceof TaskRecord task && !thread.pendingDependences.isEmpty()) {
      List<Dependence> dependences = List.copyOf(thread.pendingDependences);
      List<TaskRecord> predecessors = List.copyOf(thread.pendingPredecessors);
      thread.pendingDependences.clear();
      thread.pendingPredecessors.clear();
      for (Tool tool : Tools.active) {
        tool.dependences(thread, task, dependences);
        for (TaskRecord predecessor : predecessors) {
          tool.taskDependence(thread, predecessor, task);
        }
      }
    }
  }

  public static void taskBegin(@Nullable Object token) {
    if (token instanceof TaskRecord task) {
      ThreadRecord thread = KnownThreads.current();
      TaskStatus status = thread.scope.isYield() ? TaskStatus.YIELD : TaskStatus.SWITCH;
      thread.open(Scope.Kind.EXPLICIT_TASK, null).outcome = TaskStatus.COMPLETE;
      TaskRecord prior = thread.task;
      if (prior == null) {
        prior = thread.lastShare != null ? thread.lastShare : task;
        thread.threadNum = thread.lastThreadNum;
      }
      thread.task = task;
      thread.state = thread.workState();
      for (Tool tool : Tools.active) {
        tool.taskSchedule(thread, prior, status, task);
      }
    }
  }

  public static void taskEnd(boolean detached) {
    ThreadRecord thread = KnownThreads.current();
    Scope scope = thread.unwindTo(Scope.Kind.EXPLICIT_TASK);
    if (scope != null) {
      if (detached && thread.task != null) {
        scope.outcome = TaskStatus.DETACH;
        thread.task.detached = true;
      }
      thread.closeInnermost();
    }
  }

  public static void taskFulfilled(@Nullable Object token) {
    if (token instanceof TaskRecord task) {
      ThreadRecord thread = KnownThreads.current();
      TaskStatus status = task.detached ? TaskStatus.LATE_FULFILL : TaskStatus.EARLY_FULFILL;
      for (Tool tool : Tools.active) {
        tool.taskSchedule(thread, task, status, null);
      }
    }
  }

  public static void taskDiscarded(@Nullable Object token) {
    if (token instanceof TaskRecord task) {
      ThreadRecord thread = KnownThreads.current();
      for (Tool tool : Tools.active) {
        tool.cancel(thread, CancelKind.TASKGROUP, CancelStage.DISCARDED_TASK, task.location());
        tool.taskSchedule(thread, task, TaskStatus.CANCEL, null);
      }
    }
  }

  public static void cancel(CancelKind kind, Location site, boolean activated) {
    ThreadRecord thread = KnownThreads.current();
    CancelStage stage = activated ? CancelStage.ACTIVATED : CancelStage.DETECTED;
    for (Tool tool : Tools.active) {
      tool.cancel(thread, kind, stage, site.source());
    }
  }

  public static void error(Throwable failure) {
    ThreadRecord thread = KnownThreads.current();
    for (Tool tool : Tools.active) {
      tool.error(thread, failure);
    }
  }

  public static int controlTool(int command, int modifier, @Nullable Object argument) {
    ThreadRecord thread = KnownThreads.current();
    GuardedTool user = Tools.user;
    return user == null
        ? Tool.CONTROL_NO_TOOL
        : user.proxy.controlTool(thread, command, modifier, argument);
  }

  /** Makes the calling thread known, which also starts the statistics and the tool. */
  public static void enter() {
    KnownThreads.current();
  }

  /** The program called {@code setNumThreads}. Only the statistics want this and the next. */
  public static void setNumThreads(int threads) {
    if (Settings.STATS) {
      Statistics.sampleNumThreads(KnownThreads.current(), threads);
    }
  }

  /** A region hands this many variables to its body. */
  public static void regionArguments(int count) {
    if (Settings.STATS) {
      Statistics.sampleArguments(KnownThreads.current(), count);
    }
  }

  private static @Nullable SourceLocation source(@Nullable Location site) {
    return site == null ? null : site.source();
  }

  private static long waitId(Object lock) {
    return System.identityHashCode(lock);
  }

  /** A holder, so that the cleaner's thread exists only once a tool has seen a lock. */
  private static final class Collected {
    static final Cleaner LOCKS = Cleaner.create();
  }
}
