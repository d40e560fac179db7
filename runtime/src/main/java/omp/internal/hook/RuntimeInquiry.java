package omp.internal.hook;

import java.util.concurrent.atomic.AtomicLong;
import omp.internal.place.Machine;
import omp.internal.place.Places;
import omp.tool.Inquiry;
import omp.tool.RegionInfo;
import omp.tool.TaskInfo;
import omp.tool.ThreadInfo;
import omp.tool.ThreadState;
import org.jspecify.annotations.Nullable;

/** Answers one tool's questions. Asking never makes a thread known to the runtime. */
final class RuntimeInquiry implements Inquiry {
  private static final AtomicLong LAST_ID = new AtomicLong();

  private final GuardedTool asker;

  RuntimeInquiry(GuardedTool asker) {
    this.asker = asker;
  }

  @Override
  public @Nullable ThreadInfo thread() {
    return KnownThreads.currentIfKnown();
  }

  @Override
  public ThreadState state() {
    ThreadInfo thread = thread();
    return thread == null ? ThreadState.UNDEFINED : thread.state();
  }

  @Override
  public @Nullable RegionInfo region(int ancestorLevel) {
    TaskInfo task = task(0);
    RegionInfo region = task == null || ancestorLevel < 0 ? null : task.region();
    for (int level = 0; level < ancestorLevel && region != null; level++) {
      region = region.parent();
    }
    return region;
  }

  @Override
  public @Nullable TaskInfo task(int ancestorLevel) {
    ThreadInfo thread = thread();
    TaskInfo task = thread == null || ancestorLevel < 0 ? null : thread.task();
    for (int level = 0; level < ancestorLevel && task != null; level++) {
      task = task.parent();
    }
    return task;
  }

  @Override
  public long uniqueId() {
    return LAST_ID.incrementAndGet();
  }

  @Override
  public int numProcs() {
    return Machine.PROCESSORS;
  }

  @Override
  public int numPlaces() {
    return Places.count();
  }

  @Override
  public int[] placeProcIds(int place) {
    return Places.cpus(place);
  }

  @Override
  public int placeNum() {
    return thread() == null ? -1 : Places.current();
  }

  @Override
  public int[] partitionPlaceNums() {
    return thread() == null ? new int[0] : Places.partition();
  }

  @Override
  public int procId() {
    return thread() == null ? -1 : Places.currentCpu();
  }

  @Override
  public void finalizeTool() {
    asker.finish();
  }
}
