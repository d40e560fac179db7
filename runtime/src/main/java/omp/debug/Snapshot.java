package omp.debug;

import java.util.List;
import omp.internal.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * What the runtime's threads, teams, locks and tasks are doing. The program runs on meanwhile, so
 * it is exact for a hung program, and for a running one its parts may be from different instants.
 *
 * <p>Threads are named by {@link Thread#getId}; the ids of teams, locks and tasks hold within one
 * snapshot. A location is {@code File.java:line}, or null where none is known.
 *
 * @param version {@link #VERSION}
 * @param findings in plain words, why the program may be stuck
 */
public record Snapshot(
    int version,
    long pid,
    List<Finding> findings,
    List<ThreadView> threads,
    List<RootView> roots,
    List<TeamView> teams,
    List<LockView> locks,
    List<TaskView> tasks,
    List<DequeView> deques) {

  /** Rises when a component is removed or changes its meaning. */
  public static final int VERSION = 1;

  /** Returns the snapshot as {@code inspect} prints it. */
  public String toText() {
    return SnapshotText.of(this);
  }

  /** Returns the snapshot as one JSON object, whose names are those of the components. */
  public String toJson() {
    return Json.of(this);
  }

  /** What a thread is doing. */
  public enum Doing {
    /** Running, sleeping or waiting in the program's own code. */
    WORKING,
    /** A worker with no part in any region. */
    IDLE,
    BARRIER,
    /** At the end of a region. */
    JOIN,
    /** At a {@code taskwait} or the end of a {@code taskgroup}. */
    TASK_WAIT,
    /** Waiting for its turn in an {@code ordered} loop. */
    ORDERED,
    /** Waiting for the lock or monitor that {@link ThreadView#waitsFor} names. */
    LOCK
  }

  /** The kinds of {@link Finding}. */
  public enum Trouble {
    LOCK_CYCLE,
    /** A member needs a lock or monitor that a thread holds while it waits for that member. */
    HELD_ACROSS_WAIT,
    /** A lock's owner has died or gone idle. */
    ABANDONED_LOCK,
    /** A team can do nothing until the {@code detach} event of one of its tasks is fulfilled. */
    UNFULFILLED_EVENT,
    /** Some members are at a barrier and others are not. In a running program that is normal. */
    MISSING_THREADS
  }

  /** The kinds of {@link LockView}. */
  public enum LockKind {
    CRITICAL,
    LOCK,
    NEST_LOCK,
    /** The monitor of a {@code synchronized} block or method. */
    MONITOR,
    /** A lock of {@code java.util.concurrent}. */
    SYNCHRONIZER
  }

  /** How far a task has come. */
  public enum TaskState {
    /** Waiting for its predecessors. */
    BLOCKED,
    /** In a queue. */
    READY,
    /** Begun, and running or suspended. */
    STARTED,
    /** Its body has ended, and it waits for its {@code detach} event. */
    DETACHED,
    /** It has ended, but has unfinished children. */
    ENDED
  }

  /** A reason why {@code threads} make no progress. */
  public record Finding(Trouble kind, List<Long> threads, String message) {}

  /**
   * A thread of the pool, a caller, or another thread that holds a lock which one of those needs.
   *
   * @param javaState its {@link Thread.State}
   * @param location the innermost line of the program's own code
   * @param team its innermost team, or null outside any region
   * @param task the explicit task that it runs, or null
   * @param waitsFor the lock that it waits for, or null
   */
  public record ThreadView(
      long id,
      String name,
      boolean worker,
      Doing doing,
      Thread.State javaState,
      @Nullable String location,
      @Nullable Integer team,
      int threadNum,
      @Nullable Integer task,
      @Nullable Integer waitsFor,
      List<String> stack) {
    /** Returns the name in quotes and the location, as findings show a thread. */
    public String describe() {
      return "\"" + name + "\"" + (location == null ? "" : " at " + location);
    }
  }

  /**
   * A thread of the program that has used the runtime.
   *
   * @param team the outermost region that it is in, or null
   * @param location that region's
   */
  public record RootView(long thread, @Nullable Integer team, @Nullable String location) {}

  /**
   * A region in progress.
   *
   * @param members the thread of each thread number; null for one that has not begun or has ended
   * @param cancelled whether a cancellation or an exception is ending it
   */
  public record TeamView(
      int id,
      @Nullable Integer parent,
      String directive,
      String location,
      int level,
      List<@Nullable Long> members,
      boolean cancelled) {}

  /**
   * A lock that one of the threads waits for, or a critical section or monitor that one holds.
   *
   * @param name a critical section's name, or else the object's class and identity hash code
   * @param location its owner's line (for a monitor, in the method that took it), or else where a
   *     waiter is
   * @param depth how many times the owner holds it
   */
  public record LockView(
      int id,
      LockKind kind,
      String name,
      @Nullable String location,
      @Nullable Long owner,
      int depth,
      List<Long> waiters) {
    /** Returns the kind and the name, as findings show a lock. */
    public String describe() {
      return switch (kind) {
        case CRITICAL -> name.isEmpty() ? "the unnamed critical section" : "critical(" + name + ")";
        case MONITOR -> "the monitor of " + name;
        case LOCK, NEST_LOCK, SYNCHRONIZER -> "the lock " + name;
      };
    }
  }

  /**
   * An explicit task that is not complete. One that runs in line where it was met is not listed.
   *
   * @param parent null if an implicit task made it
   * @param predecessors the unfinished tasks on which it depends
   */
  public record TaskView(
      int id,
      @Nullable Integer parent,
      @Nullable Integer team,
      String location,
      TaskState state,
      long unfinishedChildren,
      List<Integer> predecessors,
      List<Integer> successors) {}

  /**
   * A member's queue of ready tasks.
   *
   * @param location its region's
   */
  public record DequeView(
      int team, int threadNum, String location, int size, List<Integer> tasks) {}
}
