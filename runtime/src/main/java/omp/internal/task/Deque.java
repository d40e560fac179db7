package omp.internal.task;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import omp.internal.sync.Handles;
import omp.internal.sync.Padded;
import org.jspecify.annotations.Nullable;

/**
 * A work-stealing deque after Chase and Lev: its owner pushes and pops at the bottom, and thieves
 * take from the top. It also decides how long it should be. Steals show that others are hungry and
 * raise the limit; tasks that come back to the owner lower it.
 *
 * <p>Tasks made outside any other task have a limit of their own, which can rise much higher. They
 * feed the thieves while the owner is deep in a long task, where each stolen child would make it
 * wait.
 */
final class Deque extends Padded {
  private static final VarHandle TOP = Handles.field(MethodHandles.lookup(), "top", long.class);
  private static final VarHandle BOTTOM =
      Handles.field(MethodHandles.lookup(), "bottom", long.class);
  private static final VarHandle SLOTS = MethodHandles.arrayElementVarHandle(Task[].class);
  private static final int LEAST_LIMIT = 2;
  private static final int MOST_OUTERMOST = 256;
  private static final int FIRST_CAPACITY = 32;

  /** The oldest task's index. It only rises, by compare-and-set. */
  volatile long top;

  /** One past the newest task's index. Written by the owner. */
  volatile long bottom;

  /** Replaced by the owner. Only the owner writes elements, so a stale one may stay until clear. */
  volatile @Nullable Task[] tasks = {};

  // Used by the owner alone.
  private int limit;
  private int outermostLimit;
  private int mostLimit;
  private long topSeen;
  private boolean used;

  /** Starts a region. The limit of a team of one is 0. */
  void open(int teamSize) {
    mostLimit = teamSize == 1 ? 0 : 8 + 4 * teamSize;
    limit = mostLimit;
    outermostLimit = mostLimit;
  }

  /** Returns whether to queue a task that is made inside this many others. */
  boolean wantsTask(int depth) {
    return bottom - top < (depth == 0 ? outermostLimit : limit);
  }

  boolean isEmpty() {
    return bottom <= top;
  }

  void push(Task task) {
    long b = bottom;
    long t = top;
    limit = (int) Math.min(mostLimit, limit + (t - topSeen));
    outermostLimit =
        (int) Math.min(Math.max(MOST_OUTERMOST, mostLimit), outermostLimit + (t - topSeen));
    topSeen = t;
    Task[] array = b - t < tasks.length ? tasks : grow(t, b);
    // A thief with a stale top may read this slot, and looks into the task before it claims it.
    SLOTS.setRelease(array, (int) b & (array.length - 1), task);
    used = true;
    BOTTOM.setRelease(this, b + 1);
  }

  private @Nullable Task[] grow(long t, long b) {
    Task[] old = tasks;
    Task[] grown = new Task[Math.max(FIRST_CAPACITY, 2 * old.length)];
    for (long i = t; i < b; i++) {
      grown[(int) i & (grown.length - 1)] = old[(int) i & (old.length - 1)];
    }
    tasks = grown;
    return grown;
  }

  /** For the owner: takes the newest task, if the member may run it. */
  @Nullable Task pop(Wait wait, int depth) {
    long b = bottom - 1;
    if (b < top) {
      return null;
    }
    Task[] array = tasks;
    int slot = (int) b & (array.length - 1);
    Task task = array[slot];
    if (task == null || !wait.admits(task)) {
      return null;
    }
    bottom = b;
    long t = top;
    if (t >= b) {
      // The last task goes to whoever moves the top.
      boolean won = t == b && TOP.compareAndSet(this, t, t + 1);
      BOTTOM.setRelease(this, b + 1);
      if (!won) {
        return null;
      }
      topSeen++;
    }
    array[slot] = null;
    limit = Math.min(mostLimit, Math.max(LEAST_LIMIT, limit / 2));
    if (depth == 0) {
      outermostLimit = Math.max(limit, outermostLimit / 2);
    }
    return task;
  }

  /** For any other thread: takes the oldest task, if the member may run it. */
  @Nullable Task steal(Wait wait) {
    long t = top;
    if (bottom <= t) {
      return null;
    }
    Task[] array = tasks;
    Task task =
        array.length == 0 ? null : (Task) SLOTS.getAcquire(array, (int) t & (array.length - 1));
    return task != null && wait.admits(task) && TOP.compareAndSet(this, t, t + 1) ? task : null;
  }

  /** Drops every task, taken or not. No thread is in the team. */
  void clear() {
    if (used) {
      used = false;
      top = bottom;
      topSeen = top;
      if (tasks.length > FIRST_CAPACITY) {
        tasks = new Task[0];
      } else {
        Arrays.fill(tasks, null);
      }
    }
  }
}
