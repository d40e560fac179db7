package omp.internal.stats;

import omp.tool.SourceLocation;
import org.jspecify.annotations.Nullable;

/** A timer that has started and not stopped. Each thread reuses its own frames. */
final class Frame {
  final @Nullable Frame outer;
  final int depth;
  @Nullable Frame spareInner;

  Timer timer = Timer.OMP_idle;
  @Nullable SourceLocation location;
  long start;

  /** The time so far for which this was the innermost frame. */
  long own;

  /** The thread's time by activity when this started. */
  final long[] spentBefore = new long[Activity.IN_REGION];

  /** The timer for a task that the thread picks up here. */
  Timer taskTimer = Timer.OMP_task_immediate;

  /** Of a loop; made for the first one. */
  private @Nullable LoopMeter loop;

  /** Of a region that this thread leads: where its members report. Used again for the next. */
  private long[] memberLanes = {};

  Frame(@Nullable Frame outer) {
    this.outer = outer;
    depth = outer == null ? 1 : outer.depth + 1;
  }

  boolean isRegionAt(SourceLocation construct) {
    return timer == Timer.OMP_parallel && location != null && location.id() == construct.id();
  }

  long[] memberLanes(int words) {
    if (memberLanes.length < words) {
      memberLanes = new long[words];
    }
    return memberLanes;
  }

  LoopMeter loop() {
    if (loop == null) {
      loop = new LoopMeter();
    }
    return loop;
  }
}
