package omp.tool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A listener to the runtime. Override the callbacks that you want, and name the class in {@code
 * META-INF/services/omp.tool.Tool}.
 *
 * <p>Callbacks run on the thread that they describe, so many run at once. The exceptions are the
 * last ones for a thread that has died or that is alive when the JVM exits. A callback that throws
 * is reported, and the tool gets no more. Constructs that a callback itself runs are not reported.
 *
 * <p>For one {@code parallel for}, the order on each thread is:
 *
 * <pre>
 * primary: threadBegin implicitTask(BEGIN, initial) parallelBegin member parallelEnd
 *          ... implicitTask(END, initial) threadEnd
 * worker:  threadBegin member ... threadEnd
 * member:  implicitTask(BEGIN) work(BEGIN) dispatch* work(END) syncRegion(BEGIN)
 *          syncRegionWait(BEGIN) syncRegionWait(END) syncRegion(END) implicitTask(END)
 * </pre>
 *
 * <p>Every scope that begins also ends, innermost first, even when an exception leaves it.
 */
public interface Tool {
  /** {@code Omp.controlTool} command: start or resume monitoring. */
  int CONTROL_START = 1;

  /** {@code Omp.controlTool} command: stop monitoring for now. */
  int CONTROL_PAUSE = 2;

  /** {@code Omp.controlTool} command: write out what is buffered. */
  int CONTROL_FLUSH = 3;

  /** {@code Omp.controlTool} command: stop monitoring for good. */
  int CONTROL_END = 4;

  /** {@code Omp.controlTool} result: no tool is active. */
  int CONTROL_NO_TOOL = -2;

  /** {@code Omp.controlTool} result: the tool takes no commands. */
  int CONTROL_NO_CALLBACK = -1;

  /** {@code Omp.controlTool} result: the command was carried out. */
  int CONTROL_SUCCESS = 0;

  /** {@code Omp.controlTool} result: the tool does not know the command. */
  int CONTROL_IGNORED = 1;

  /** Called before any other callback. Returning false declines, and the next tool is tried. */
  default boolean initialize(Inquiry runtime) {
    return true;
  }

  /** The last call: at the exit of the JVM, or from {@link Inquiry#finalizeTool}. */
  default void finish() {}

  /** A worker has started, or a thread of the program has met its first construct. */
  default void threadBegin(ThreadInfo thread) {}

  /** A worker retires, a thread of the program was found dead, or the tool is about to finish. */
  default void threadEnd(ThreadInfo thread) {}

  /** The thread is about to form a team. */
  default void parallelBegin(ThreadInfo thread, RegionInfo region) {}

  /** Every member has ended its implicit task. */
  default void parallelEnd(ThreadInfo thread, RegionInfo region) {}

  /** An implicit or initial task begins or ends. */
  default void implicitTask(ThreadInfo thread, Endpoint endpoint, TaskInfo task) {}

  /** An explicit task was created. */
  default void taskCreate(ThreadInfo thread, TaskInfo task) {}

  /** The {@code depend} items of a task that was just created, if it has any. */
  default void dependences(ThreadInfo thread, TaskInfo task, List<Dependence> dependences) {}

  /** The new task {@code sink} must wait for the unfinished task {@code source}. */
  default void taskDependence(ThreadInfo thread, TaskInfo source, TaskInfo sink) {}

  /** The thread leaves {@code prior} for {@code next}, which is null if it does not change task. */
  default void taskSchedule(
      ThreadInfo thread, TaskInfo prior, TaskStatus status, @Nullable TaskInfo next) {}

  /** A construct that shares {@code count} iterations or sections among the whole team. */
  default void work(
      ThreadInfo thread, Endpoint endpoint, WorkKind kind, long count, SourceLocation location) {}

  /** The thread asks a dynamic schedule for more; {@code dispatch} follows unless none is left. */
  default void chunkRequest(ThreadInfo thread) {}

  /** The thread takes {@code count} logical iterations or sections, numbered from {@code first}. */
  default void dispatch(ThreadInfo thread, DispatchKind kind, long first, long count) {}

  /** A {@code masked} or {@code master} block, on the thread that runs it. */
  default void masked(ThreadInfo thread, Endpoint endpoint, SourceLocation location) {}

  /** The thread combines partial results. */
  default void reduction(ThreadInfo thread, Endpoint endpoint) {}

  /** A barrier, {@code taskwait}, {@code taskyield} or whole {@code taskgroup}. */
  default void syncRegion(
      ThreadInfo thread, Endpoint endpoint, SyncKind kind, @Nullable SourceLocation location) {}

  /** The part of a {@link #syncRegion} in which the thread waits, and may run tasks. */
  default void syncRegionWait(
      ThreadInfo thread, Endpoint endpoint, SyncKind kind, @Nullable SourceLocation location) {}

  /** A {@code flush}. */
  default void flush(ThreadInfo thread) {}

  /** A lock was made. Here and below, {@code waitId} is the lock's identity hash code. */
  default void lockInit(ThreadInfo thread, MutexKind kind, long waitId) {}

  /** A lock was garbage collected. This runs on a thread of the JVM. */
  default void lockDestroy(MutexKind kind, long waitId) {}

  /** The thread asks for a lock, a {@code critical} section or its {@code ordered} turn. */
  default void mutexAcquire(
      ThreadInfo thread, MutexKind kind, long waitId, @Nullable SourceLocation location) {}

  /** It got what it asked for. */
  default void mutexAcquired(ThreadInfo thread, MutexKind kind, long waitId) {}

  /** It gave that up. */
  default void mutexReleased(ThreadInfo thread, MutexKind kind, long waitId) {}

  /** The owner of a nest lock took it again, or undid that. */
  default void nestLock(ThreadInfo thread, Endpoint endpoint, long waitId) {}

  /** The thread started or met a cancellation. */
  default void cancel(
      ThreadInfo thread, CancelKind kind, CancelStage stage, @Nullable SourceLocation location) {}

  /** An exception has left the program's code and fails the region. */
  default void error(ThreadInfo thread, Throwable failure) {}

  /** The program called {@code Omp.controlTool}, which returns this result. */
  default int controlTool(ThreadInfo thread, int command, int modifier, @Nullable Object argument) {
    return CONTROL_NO_CALLBACK;
  }
}
