package omp.internal.hook;

import omp.tool.CancelKind;
import omp.tool.DependenceKind;
import omp.tool.MutexKind;
import omp.tool.SyncKind;
import omp.tool.WorkKind;
import org.jspecify.annotations.Nullable;

/** What the runtime reports, always under {@code if (Hooks.ON)}. */
public final class Events {
  private Events() {}

  public static void workerBegin() {}

  public static void workerEnd() {}

  public static void implicitTaskBegin(@Nullable Object region, int teamSize, int threadNum) {}

  public static void implicitTaskEnd() {}

  public static void workBegin(WorkKind kind, Location site, long count) {}

  public static void seekChunk() {}

  public static void dispatch(long from, long to) {}

  public static void workEnd() {}

  public static void maskedBegin(Location site) {}

  public static void maskedEnd() {}

  public static void reductionBegin() {}

  public static void reductionEnd() {}

  public static void syncBegin(SyncKind kind, @Nullable Location site) {}

  public static void syncEnd() {}

  public static void taskgroupBegin(@Nullable Location site) {}

  public static void mutexAcquire(MutexKind kind, Object lock, @Nullable Location site) {}

  public static void mutexAcquired(MutexKind kind, Object lock) {}

  public static void mutexReleased(MutexKind kind, Object lock) {}

  public static void nestLock(Object lock, boolean deeper) {}

  public static void lockInit(MutexKind kind, Object lock) {}

  public static void flush() {}

  public static Object taskCreate(Location site, boolean deferred, boolean isFinal) {
    return site;
  }

  public static void taskDepend(
      @Nullable Object task, DependenceKind kind, @Nullable Object base, long index) {}

  public static void taskSubmit(@Nullable Object task) {}

  public static void taskDependence(@Nullable Object predecessor, @Nullable Object successor) {}

  public static void taskBegin(@Nullable Object task) {}

  public static void inlineTaskBegin(Location site) {}

  public static void taskEnd(boolean detached) {}

  public static void taskFulfilled(@Nullable Object task) {}

  public static void taskDiscarded(@Nullable Object task) {}

  public static void cancel(CancelKind kind, Location site, boolean activated) {}

  public static void error(Throwable failure) {}
}
