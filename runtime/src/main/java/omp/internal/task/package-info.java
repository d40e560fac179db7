/**
 * Explicit tasks.
 *
 * <p>A task is queued only while its thread's deque is short. Any other runs at once, as a plain
 * block that only counts its depth, so a recursion pays for a few large tasks and not for its
 * leaves. Such a block gets a {@link omp.internal.task.Task} of its own only when it first defers a
 * child.
 *
 * <p>A thread that waits inside a task runs only that task's descendants, as OpenMP asks of tied
 * tasks. Otherwise it could run one that needs a lock which the waiting task holds.
 */
@NullMarked
package omp.internal.task;

import org.jspecify.annotations.NullMarked;
