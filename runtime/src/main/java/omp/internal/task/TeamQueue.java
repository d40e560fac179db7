package omp.internal.task;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Iterator;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The ready tasks that belong in no deque: those with a priority, and those whose event a thread
 * outside the team has fulfilled. Members look here first.
 */
final class TeamQueue {
  /** Beyond this many, a task with a priority runs at once like any other. */
  static final int MOST_QUEUED = 4096;

  /** By falling priority. Guarded by this. */
  final TreeMap<Integer, ArrayDeque<Task>> levels = new TreeMap<>(Collections.reverseOrder());

  /** For snapshots: the tasks that wait for their event, to which nothing else here refers. */
  final Set<Task> detached = ConcurrentHashMap.newKeySet();

  /** Written under the lock. */
  private volatile int size;

  int size() {
    return size;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate")
  synchronized void add(Task task) {
    levels.computeIfAbsent(task.priority, priority -> new ArrayDeque<>()).add(task);
    size++;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate")
  synchronized @Nullable Task take(Wait wait) {
    for (Iterator<ArrayDeque<Task>> level = levels.values().iterator(); level.hasNext(); ) {
      ArrayDeque<Task> tasks = level.next();
      for (Iterator<Task> each = tasks.iterator(); each.hasNext(); ) {
        Task task = each.next();
        if (wait.admits(task)) {
          each.remove();
          if (tasks.isEmpty()) {
            level.remove();
          }
          size--;
          return task;
        }
      }
    }
    return null;
  }
}
