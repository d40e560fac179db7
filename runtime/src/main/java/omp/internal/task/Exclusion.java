package omp.internal.task;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets the ready tasks of one {@code mutexinoutset} run one at a time, with no thread blocked. A
 * task takes all its sets or none, under the one lock that its siblings share, so there is no
 * cycle.
 */
final class Exclusion {
  private final Object lock;

  // Guarded by the lock.
  private @Nullable Node holder;
  private final ArrayDeque<Node> waiting = new ArrayDeque<>(2);

  Exclusion(Object lock) {
    this.lock = lock;
  }

  /** Returns whether the task may run. If not, a release will hand it back. */
  static boolean acquire(Node node, List<Exclusion> sets) {
    synchronized (sets.get(0).lock) {
      for (Exclusion set : sets) {
        if (set.holder != null && set.holder != node) {
          set.waiting.add(node);
          return false;
        }
      }
      for (Exclusion set : sets) {
        set.holder = node;
      }
      return true;
    }
  }

  /** Frees the sets of a finished task, and returns the tasks that have taken them over. */
  static List<Node> release(List<Exclusion> sets) {
    List<Node> granted = new ArrayList<>(1);
    synchronized (sets.get(0).lock) {
      for (Exclusion set : sets) {
        set.holder = null;
      }
      for (Exclusion set : sets) {
        while (set.holder == null && !set.waiting.isEmpty()) {
          Node next = set.waiting.remove();
          if (acquire(next, next.exclusions)) {
            granted.add(next);
          }
        }
      }
    }
    return granted;
  }
}
