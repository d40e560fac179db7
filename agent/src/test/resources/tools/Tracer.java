import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import omp.tool.*;

/** Prints each thread's callbacks, in order, on a line of its own. */
public class Tracer implements Tool {
  /** Declines to start. */
  public static class Shy implements Tool {
    public boolean initialize(Inquiry runtime) { return false; }
  }

  public static class Faulty implements Tool {
    public void work(ThreadInfo t, Endpoint e, WorkKind k, long n, SourceLocation at) { throw new AssertionError("oops"); }
    public void finish() { System.out.println("finished"); }
  }

  /** Uses the runtime from its callbacks, and ends itself after one region. */
  public static class Brief extends Tracer {
    private final omp.OmpLock lock = new omp.OmpLock();

    public void parallelEnd(ThreadInfo t, RegionInfo r) {
      lock.lock();
      lock.unlock();
      runtime.finalizeTool();
    }
  }

  private static final Slot<List<String>> LOG = new Slot<>();
  private static final Slot<String> LABEL = new Slot<>();
  private final Map<Long, List<String>> logs = new ConcurrentSkipListMap<>();
  Inquiry runtime;

  public boolean initialize(Inquiry runtime) {
    this.runtime = runtime;
    return true;
  }

  public void finish() { logs.forEach((id, log) -> System.out.println("trace " + id + ": " + String.join(" ", log))); }

  private void log(ThreadInfo t, String name, Object... details) {
    t.get(LOG).add(name + (details.length == 0 ? "" : java.util.Arrays.toString(details).replace(" ", "")));
  }

  public void threadBegin(ThreadInfo t) {
    t.set(LOG, logs.computeIfAbsent(t.id(), id -> new CopyOnWriteArrayList<>()));
    log(t, "threadBegin", t.kind());
  }

  public void threadEnd(ThreadInfo t) { log(t, "threadEnd"); }
  public void parallelBegin(ThreadInfo t, RegionInfo r) { r.set(LABEL, "by" + t.id()); log(t, "parallelBegin", r.requestedSize()); }
  public void parallelEnd(ThreadInfo t, RegionInfo r) { log(t, "parallelEnd", r.teamSize()); }
  public void implicitTask(ThreadInfo t, Endpoint e, TaskInfo task) { log(t, "implicitTask", e, task.region() == null ? task.kind() : task.region().get(LABEL)); }
  public void taskCreate(ThreadInfo t, TaskInfo task) { task.set(LABEL, "made"); log(t, "taskCreate"); }
  public void dependences(ThreadInfo t, TaskInfo task, List<Dependence> items) { log(t, "dependences", items.get(0).kind(), items.get(0).index()); }
  public void taskDependence(ThreadInfo t, TaskInfo source, TaskInfo sink) { log(t, "taskDependence", source.get(LABEL), sink.get(LABEL)); }
  public void taskSchedule(ThreadInfo t, TaskInfo prior, TaskStatus s, TaskInfo next) { log(t, "taskSchedule", s); }
  public void work(ThreadInfo t, Endpoint e, WorkKind k, long n, SourceLocation at) { log(t, "work", e, k, n); }
  public void dispatch(ThreadInfo t, DispatchKind k, long first, long n) { log(t, "dispatch", k, first, n); }
  public void masked(ThreadInfo t, Endpoint e, SourceLocation at) { log(t, "masked", e); }
  public void reduction(ThreadInfo t, Endpoint e) { log(t, "reduction", e); }
  public void syncRegion(ThreadInfo t, Endpoint e, SyncKind k, SourceLocation at) { log(t, "syncRegion", e, k); }
  public void syncRegionWait(ThreadInfo t, Endpoint e, SyncKind k, SourceLocation at) { log(t, "syncRegionWait", e, runtime.state()); }
  public void flush(ThreadInfo t) { log(t, "flush"); }
  public void lockInit(ThreadInfo t, MutexKind k, long id) { log(t, "lockInit", k); }
  public void mutexAcquire(ThreadInfo t, MutexKind k, long id, SourceLocation at) { log(t, "mutexAcquire", k); }
  public void mutexAcquired(ThreadInfo t, MutexKind k, long id) { log(t, "mutexAcquired", k); }
  public void mutexReleased(ThreadInfo t, MutexKind k, long id) { log(t, "mutexReleased", k); }
  public void nestLock(ThreadInfo t, Endpoint e, long id) { log(t, "nestLock", e); }
  public void cancel(ThreadInfo t, CancelKind k, CancelStage s, SourceLocation at) { log(t, "cancel", k, s); }
  public void error(ThreadInfo t, Throwable failure) { log(t, "error", failure.getMessage()); }

  public int controlTool(ThreadInfo t, int command, int modifier, Object argument) {
    if (command != 64) return CONTROL_IGNORED;
    log(t, "inside", runtime.state(), runtime.region(0).teamSize(), runtime.region(1).location().method(), runtime.region(2),
        runtime.task(1).kind(), runtime.task(2).kind(), runtime.task(3), runtime.procId() >= 0, runtime.placeProcIds(0).length > 0);
    var stranger = new Thread(() -> log(t, "stranger", runtime.state(), runtime.procId(), runtime.thread(), runtime.placeNum()));
    stranger.start();
    try {
      stranger.join();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    return CONTROL_SUCCESS;
  }
}
