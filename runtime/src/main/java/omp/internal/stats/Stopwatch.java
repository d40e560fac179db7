package omp.internal.stats;

import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import omp.tool.SourceLocation;
import org.jspecify.annotations.Nullable;

/**
 * One thread's stack of exclusive timers: time goes to the innermost alone. The caller reads the
 * clock and calls {@link #tick}; starts and stops then take effect at that instant.
 */
final class Stopwatch {
  /** Shorter spans stay off the timeline, unless libomp would draw them: tasks would flood it. */
  static final long SHORTEST_DETAIL_NANOS = 1_000;

  private final long[] spent = new long[Activity.values().length];
  private final boolean keepsTimeline;
  private Epoch epoch;
  private Tally tally = new Tally();
  private EventLog events;
  private Frame top = new Frame(null);
  private long born;
  private long lastTick;

  /** In a {@link #copy}, takes the spans that are cut short, which need no room in the log. */
  private @Nullable List<Span> cutSpans;

  Stopwatch(Epoch epoch, Timer base, long now) {
    this.epoch = epoch;
    keepsTimeline = epoch.eventLimit > 0;
    events = new EventLog(epoch);
    born = now;
    lastTick = now;
    reuse(top, base, null);
  }

  Tally tally() {
    return tally;
  }

  EventLog events() {
    return events;
  }

  Epoch epoch() {
    return epoch;
  }

  Frame top() {
    return top;
  }

  long lastTick() {
    return lastTick;
  }

  /** Forgets everything before the start of {@code current}, unless that is the epoch already. */
  void enter(Epoch current) {
    if (current == epoch) {
      return;
    }
    lastTick = Math.max(lastTick, current.start);
    born = current.start;
    for (Frame frame = top; frame != null; frame = frame.outer) {
      restart(frame);
    }
    tally = new Tally();
    events = new EventLog(current);
    VarHandle.releaseFence();
    epoch = current;
  }

  /** Gives the time since the last tick to the innermost timer. Time never runs backwards. */
  void tick(long now) {
    long passed = now - lastTick;
    if (passed > 0) {
      top.own += passed;
      spent[top.timer.activity.ordinal()] += passed;
      lastTick = now;
    }
  }

  Frame start(Timer timer, @Nullable SourceLocation location) {
    Frame inner = top.spareInner;
    if (inner == null) {
      inner = new Frame(top);
      top.spareInner = inner;
    }
    reuse(inner, timer, location);
    top = inner;
    return inner;
  }

  /** Stops the innermost timer. Its frame may be read until the next start. */
  Frame stop() {
    Frame stopped = top;
    if (stopped.outer != null) {
      record(stopped);
      top = stopped.outer;
    }
    return stopped;
  }

  /** Stops the innermost timer without a sample; the one beneath gets its time. */
  void discard() {
    if (top.outer != null) {
      top.outer.own += top.own;
      top = top.outer;
    }
  }

  /** Stops the innermost timer, but leaves its time for the caller to put in a later sample. */
  long suspend() {
    Frame suspended = top;
    if (suspended.outer != null) {
      logIfLong(suspended);
      top = suspended.outer;
    }
    return suspended.own;
  }

  /** Stops the innermost timer and starts another in its place. */
  void swap(Timer timer, @Nullable SourceLocation location) {
    record(top);
    reuse(top, timer, location);
  }

  /** Gives part of the innermost timer's time to another timer, as one sample. */
  void divert(Timer timer, long nanos) {
    top.own -= nanos;
    spent[top.timer.activity.ordinal()] -= nanos;
    spent[timer.activity.ordinal()] += nanos;
    tally.samples(timer).add((double) nanos);
  }

  /** Returns the time spent on an activity since the frame started, in it or inside it. */
  long spentIn(Frame frame, Activity activity) {
    return spent[activity.ordinal()] - frame.spentBefore[activity.ordinal()];
  }

  private void reuse(Frame frame, Timer timer, @Nullable SourceLocation location) {
    frame.timer = timer;
    frame.location = location;
    frame.taskTimer = Timer.OMP_task_immediate;
    restart(frame);
  }

  private void restart(Frame frame) {
    frame.start = lastTick;
    frame.own = 0;
    for (int i = 0; i < Activity.IN_REGION; i++) {
      frame.spentBefore[i] = spent[i];
    }
  }

  private void record(Frame frame) {
    tally.samples(frame.timer).add((double) frame.own);
    if (frame.timer.plotColour != null) {
      log(frame.timer, frame.location, frame.depth, frame.start);
    } else {
      logIfLong(frame);
    }
  }

  private void logIfLong(Frame frame) {
    if (lastTick - frame.start >= SHORTEST_DETAIL_NANOS) {
      log(frame.timer, frame.location, frame.depth, frame.start);
    }
  }

  private void log(Timer timer, @Nullable SourceLocation location, int depth, long start) {
    if (!keepsTimeline) {
      return;
    }
    if (cutSpans == null) {
      events.add(timer, location, depth, start, lastTick);
    } else {
      cutSpans.add(new Span(timer, location, depth, start - epoch.start, lastTick - epoch.start));
    }
  }

  /** Returns a copy that a report can stop, while this one's thread goes on using the original. */
  Stopwatch copy() {
    Stopwatch copy = new Stopwatch(epoch, Timer.OMP_idle, born);
    VarHandle.acquireFence();
    copy.tally.addAll(tally);
    copy.events = events;
    copy.cutSpans = new ArrayList<>();
    Deque<Frame> frames = new ArrayDeque<>();
    for (Frame frame = top; frame != null; frame = frame.outer) {
      frames.push(frame);
    }
    for (Frame frame : frames) {
      Frame twin = frame.outer == null ? copy.top : copy.start(frame.timer, null);
      twin.timer = frame.timer;
      twin.location = frame.location;
      twin.start = frame.start;
      twin.own = frame.own;
    }
    copy.lastTick = lastTick;
    return copy;
  }

  /** Stops every timer of a {@link #copy}, and returns the spans that were cut short. */
  List<Span> stopAll() {
    while (top.outer != null) {
      stop();
    }
    record(top);
    tally.samples(Timer.OMP_worker_thread_life).add((double) (lastTick - born));
    log(Timer.OMP_worker_thread_life, null, 0, born);
    return cutSpans == null ? List.of() : cutSpans;
  }
}
