package omp.internal.task;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import omp.internal.sync.Handles;
import org.jspecify.annotations.Nullable;

/**
 * The deferred tasks that one wait covers: those of a {@code taskgroup}, of an implicit task, or of
 * a task that joins a reduction. A task counts in its innermost group alone, which is enough, since
 * an inner group is over before the task that opened it.
 */
final class Group {
  private static final VarHandle UNFINISHED =
      Handles.field(MethodHandles.lookup(), "unfinished", long.class);

  final @Nullable Group outer;
  final TaskMember owner;

  /** How many explicit tasks the owner was inside when it opened the group. */
  final int depth;

  /** Whether {@code cancel taskgroup} can name it. */
  final boolean cancellable;

  /** Changed atomically by whoever defers or finishes a task. */
  private volatile long unfinished;

  /** Set by any task of the group, and never cleared. */
  volatile boolean cancelled;

  Group(@Nullable Group outer, TaskMember owner, boolean cancellable) {
    this.outer = outer;
    this.owner = owner;
    this.depth = owner.depth;
    this.cancellable = cancellable;
  }

  void enter() {
    UNFINISHED.getAndAdd(this, 1L);
  }

  void leave() {
    if ((long) UNFINISHED.getAndAdd(this, -1L) == 1) {
      owner.seat.bell.ring();
    }
  }

  boolean isEmpty() {
    return unfinished == 0;
  }

  boolean isCancelled() {
    Group group = this;
    while (group != null && !group.cancelled) {
      group = group.outer;
    }
    return group != null;
  }

  boolean isWithin(Group other) {
    Group group = this;
    while (group != null && group != other) {
      group = group.outer;
    }
    return group != null;
  }

  /** Returns the innermost {@code taskgroup} that this group is or lies in, or null. */
  @Nullable Group taskgroup() {
    Group group = this;
    while (group != null && !group.cancellable) {
      group = group.outer;
    }
    return group;
  }
}
