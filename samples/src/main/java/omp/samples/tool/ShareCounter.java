package omp.samples.tool;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import omp.tool.DispatchKind;
import omp.tool.Endpoint;
import omp.tool.Slot;
import omp.tool.SourceLocation;
import omp.tool.TaskInfo;
import omp.tool.ThreadInfo;
import omp.tool.Tool;
import omp.tool.WorkKind;
import org.jspecify.annotations.Nullable;

/**
 * A tool that shows how many iterations of each loop went to each thread.
 *
 * <pre>
 * OMP_TOOL_LIBRARIES=samples/src/tool scripts/run-sample mandelbrot
 * </pre>
 *
 * That folder holds the service list that names this class.
 */
public final class ShareCounter implements Tool {
  /** Kept on the task, not the thread: a thread in a nested region is in two loops at once. */
  private static final Slot<LongAdder> CURRENT_SHARE = new Slot<>();

  private final Map<SourceLocation, Map<Integer, LongAdder>> shares = new ConcurrentHashMap<>();
  private volatile boolean counting = true;

  @Override
  public void work(
      ThreadInfo thread, Endpoint endpoint, WorkKind kind, long count, SourceLocation location) {
    TaskInfo task = thread.task();
    if (task != null && endpoint == Endpoint.BEGIN && isLoop(kind)) {
      LongAdder share =
          shares
              .computeIfAbsent(location, loop -> new ConcurrentSkipListMap<>())
              .computeIfAbsent(thread.threadNum(), number -> new LongAdder());
      task.set(CURRENT_SHARE, share);
    }
  }

  @Override
  public void dispatch(ThreadInfo thread, DispatchKind kind, long first, long count) {
    TaskInfo task = thread.task();
    LongAdder share = task == null ? null : task.get(CURRENT_SHARE);
    if (share != null && kind == DispatchKind.LOOP_CHUNK && counting) {
      share.add(count);
    }
  }

  @Override
  public int controlTool(ThreadInfo thread, int command, int modifier, @Nullable Object argument) {
    switch (command) {
      case CONTROL_START -> counting = true;
      case CONTROL_PAUSE, CONTROL_END -> counting = false;
      case CONTROL_FLUSH -> print();
      default -> {
        return CONTROL_IGNORED;
      }
    }
    return CONTROL_SUCCESS;
  }

  @Override
  public void finish() {
    print();
  }

  private void print() {
    shares.forEach(
        (loop, byThread) -> System.err.println(loop + " iterations by thread: " + byThread));
  }

  private static boolean isLoop(WorkKind kind) {
    return switch (kind) {
      case LOOP_STATIC, LOOP_DYNAMIC, LOOP_GUIDED, LOOP_OTHER -> true;
      default -> false;
    };
  }
}
