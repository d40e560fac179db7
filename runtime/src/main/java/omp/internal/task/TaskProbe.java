package omp.internal.task;

import java.util.ArrayList;
import java.util.List;
import omp.debug.Snapshot.TaskState;
import org.jspecify.annotations.Nullable;

/**
 * What a snapshot reads of tasks. Any thread may call it: it writes nothing, reads each field once,
 * and accepts stale values.
 */
public final class TaskProbe {
  private TaskProbe() {}

  /** Returns the tasks in the member's deque, oldest first. */
  public static List<Task> queued(TaskMember member) {
    long top = member.deque.top;
    long bottom = member.deque.bottom;
    @Nullable Task[] slots = member.deque.tasks;
    List<Task> tasks = new ArrayList<>();
    for (long i = Math.max(top, bottom - slots.length); i < bottom; i++) {
      Task task = slots[(int) i & (slots.length - 1)];
      if (task != null) {
        tasks.add(task);
      }
    }
    return tasks;
  }

  /** Returns the tasks that the member is inside, innermost first. */
  public static List<Task> open(TaskMember member) {
    List<Task> tasks = new ArrayList<>();
    for (Task task = member.current; task != null; task = task.suspended) {
      tasks.add(task);
    }
    return tasks;
  }

  /** Returns the ready and the detached tasks that member 0 keeps for its team. */
  public static List<Task> pooled(TaskMember member) {
    List<Task> tasks = new ArrayList<>();
    TeamQueue queue = member.queue;
    if (queue != null) {
      tasks.addAll(queue.detached);
      synchronized (queue) {
        queue.levels.values().forEach(tasks::addAll);
      }
    }
    return tasks;
  }

  /** Returns the tasks that depend on this one; none once it has finished. */
  public static List<Task> successors(Task task) {
    List<Task> tasks = new ArrayList<>();
    Node node = task.node;
    for (Node.Edge edge = node == null ? null : node.successors; edge != null; edge = edge.next()) {
      Node successor = edge.successor();
      if (successor != null) {
        tasks.add(successor.task);
      }
    }
    return tasks;
  }

  public static @Nullable Task parent(Task task) {
    Task parent = task.parent;
    return parent != null ? parent : task.ancestor;
  }

  public static long unfinishedChildren(Task task) {
    return Math.max(0, task.unfinishedChildren());
  }

  /** Returns how far a task of that member's team has come. */
  public static TaskState state(Task task, TaskMember member) {
    Node node = task.node;
    TeamQueue queue = member.primary().queue;
    if (task.ended) {
      return queue != null && queue.detached.contains(task) ? TaskState.DETACHED : TaskState.ENDED;
    } else if (node != null && !node.isReady()) {
      return TaskState.BLOCKED;
    }
    return task.runner == null ? TaskState.READY : TaskState.STARTED;
  }
}
