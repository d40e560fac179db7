package omp.internal.stats;

import java.util.List;
import omp.tool.SourceLocation;
import org.jspecify.annotations.Nullable;

/** What the statistics keep for one thread. Only that thread writes it, until it has ended. */
final class ThreadMeter {
  final long id;
  final Thread thread;
  final Stopwatch watch;

  /** The region that this worker left last, whose join it may still be waiting for. */
  @Nullable RegionRun leftRun;

  /** When that region forked. */
  long leftFork;

  /** The region that this thread led last. */
  @Nullable RegionRun ledRun;

  /** Whether the loop of a combined construct has ended, so that its barrier follows at once. */
  boolean justEndedRegionLoop;

  /** How long it had waited for that join when its implicit task ended. */
  long joinSoFar;

  /** When and where the thread began to wait for a mutex. */
  long mutexAsked;

  @Nullable SourceLocation mutexLocation;

  /** Whether it has combined partial results since its last construct began. */
  boolean justReduced;

  /** Set by the thread itself or, once it is dead, by the thread that noticed. */
  volatile boolean ended;

  ThreadMeter(long id, Thread thread, Stopwatch watch) {
    this.id = id;
    this.thread = thread;
    this.watch = watch;
  }

  /**
   * A worker signals the join and is idle at once. Only later can it tell how much of that time the
   * region was still waiting for other members; that part becomes its join barrier.
   */
  static void settleJoin(Stopwatch watch, long joined, long now) {
    if (watch.top().timer == Timer.OMP_join_barrier && watch.top().outer == null) {
      watch.tick(Math.min(joined, now));
      watch.swap(Timer.OMP_idle, null);
    }
  }

  long leftJoin() {
    RegionRun left = leftRun;
    return left == null ? RegionRun.NOT_YET : left.joined;
  }

  /** Returns the thread's figures as if it had ended now, or null if it ended before the epoch. */
  @Nullable ThreadProfile profile(Epoch epoch, long now) {
    // Nobody knows when a program's thread died. The first is taken to run until the JVM exits.
    boolean over = id != 0 && (ended || !thread.isAlive());
    Stopwatch copy = watch.copy();
    if (over && copy.epoch() != epoch) {
      return null;
    }
    copy.enter(epoch);
    if (!over) {
      settleJoin(copy, leftJoin(), now);
      copy.tick(now);
    }
    List<Span> cut = copy.stopAll();
    return new ThreadProfile(id, thread.getName(), copy.tally(), new Timeline(copy.events(), cut));
  }
}
