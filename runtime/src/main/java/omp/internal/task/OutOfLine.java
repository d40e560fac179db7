package omp.internal.task;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import omp.internal.team.Unwind;

/**
 * The ways into the scheduler from a user's method, through handles that the JIT cannot see
 * through. C2 would otherwise copy the whole scheduler into a recursive method, run out of budget
 * for the paths that most tasks take, and compile it all again at each new turn in the scheduler.
 */
public final class OutOfLine {
  // Written once, by the class initialiser. A final one would be a constant to the JIT.
  @SuppressWarnings("FieldCanBeFinal")
  private static MethodHandle submit, taskwait;

  static {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodType submitType = MethodType.methodType(void.class, TaskMember.class, Task.class);
    try {
      submit = lookup.findStatic(Spawner.class, "submit", submitType);
      taskwait =
          lookup.findVirtual(TaskMember.class, "taskwait", MethodType.methodType(void.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the scheduler has changed", e);
    }
  }

  private OutOfLine() {}

  /** Calls {@link Spawner#submit}. */
  public static void submit(TaskMember member, Task task) {
    try {
      submit.invokeExact(member, task);
    } catch (Throwable thrown) {
      throw Unwind.<RuntimeException>rethrow(thrown);
    }
  }

  /** Calls {@link TaskMember#taskwait}. */
  public static void taskwait(TaskMember member) {
    try {
      taskwait.invokeExact(member);
    } catch (Throwable thrown) {
      throw Unwind.<RuntimeException>rethrow(thrown);
    }
  }
}
