package omp.internal.task;

import omp.internal.sync.Waiter;
import org.jspecify.annotations.Nullable;

/**
 * A place where a thread waits for tasks, and which tasks it may run meanwhile.
 *
 * @param waiter the task whose descendants it may run
 * @param group the group whose tasks it may run; if both are null, it may run any
 */
record Wait(@Nullable Task waiter, @Nullable Group group) {
  /** At a barrier, no task is suspended. */
  static final Wait ANY = new Wait(null, null);

  boolean admits(Task task) {
    return (waiter == null && group == null)
        || (waiter != null && task.descendsFrom(waiter))
        || (group != null && task.group.isWithin(group));
  }

  /** Runs a task or pauses, and returns the next round. See {@link Waiter}. */
  int helpOrPause(TaskMember member, int round) {
    member.team.leaveIfOver();
    return member.thief.runOne(this) ? 0 : member.pause(round);
  }
}
