package omp.internal.link;

import java.lang.reflect.Array;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.loop.LoopMember;
import omp.internal.loop.Taskloop;
import omp.internal.reduce.Results;
import omp.internal.task.Groups;
import omp.internal.task.Spawner;
import omp.internal.task.Task;
import omp.internal.team.Site;
import omp.tool.DependenceKind;
import omp.tool.SyncKind;
import org.jspecify.annotations.Nullable;

/**
 * Tasks.
 *
 * <pre>
 * task      = beginInline body (endInline | failInline) | create clause* depend* submit
 * taskwait  = mayWait taskwait? | createWait depend* submit
 * taskgroup = beginGroup body (endGroup | abandonGroup)
 * taskloop  = create clause* taskloop
 * </pre>
 */
public final class Tasks {
  // The kinds of dependence, as the ordinals of DependenceKind.
  public static final int IN = 0;
  public static final int OUT = 1;
  public static final int INOUT = 2;
  public static final int MUTEXINOUTSET = 3;

  /** The index that stands for an object as a whole. */
  private static final long WHOLE = -1;

  private static final DependenceKind[] KINDS = DependenceKind.values();

  private Tasks() {}

  public static boolean beginInline(LoopMember member, Site site, boolean mayDefer) {
    // Tools must see whether a task is final and may be deferred, which only a record says.
    return !Hooks.ON && member.beginInline(mayDefer);
  }

  public static void endInline(LoopMember member) {
    member.endInline();
  }

  /** Returns what to throw in place of the task's exception. */
  public static Throwable failInline(LoopMember member, Throwable thrown) {
    return member.failInline(thrown);
  }

  public static Task create(
      Site site, long @Nullable [] words, @Nullable Object @Nullable [] refs) {
    return new Task(site, words, refs);
  }

  /** Returns an empty task that its creator runs, and so waits for. */
  public static Task createWait(Site site) {
    Task task = new Task(null, null, null);
    task.when(false);
    return task;
  }

  public static void when(Task task, boolean condition) {
    task.when(condition);
  }

  public static void finalWhen(Task task, boolean condition) {
    task.finalWhen(condition);
  }

  public static void priority(Task task, int priority) {
    task.priority(priority);
  }

  public static void detach(Task task, CompletionStage<?> event) {
    task.detach(Objects.requireNonNull(event, "the event of 'detach' is null"));
  }

  /** Depends on a place: a field of the base, or with no base a static field or a local. */
  public static void depend(
      LoopMember member, Task task, int kind, @Nullable Object base, long key) {
    Spawner.depend(member, task, KINDS[kind], base, key);
  }

  public static void dependOnObject(
      LoopMember member, Task task, int kind, @Nullable Object object) {
    if (object != null) {
      depend(member, task, kind, object, WHOLE);
    }
  }

  /** An index past either end names a place that no task can write, as stencils like to do. */
  public static void dependOnElement(
      LoopMember member, Task task, int kind, @Nullable Object array, int index) {
    if (array != null && index >= 0 && index < Array.getLength(array)) {
      depend(member, task, kind, array, index);
      if (array instanceof Object[] objects) {
        dependOnObject(member, task, kind, objects[index]);
      }
    }
  }

  public static void submit(LoopMember member, Task task) {
    Spawner.submit(member, task);
  }

  /** Returns false if a {@code taskwait} would have nothing to do. */
  public static boolean mayWait(LoopMember member) {
    return Hooks.ON || member.hasRecord();
  }

  public static void taskwait(LoopMember member, Site site) {
    if (Hooks.ON) {
      Events.syncBegin(SyncKind.TASKWAIT, site);
    }
    member.taskwait();
    if (Hooks.ON) {
      Events.syncEnd();
    }
  }

  public static void taskyield(LoopMember member, Site site) {
    if (Hooks.ON) {
      Events.syncBegin(SyncKind.TASKYIELD, site);
    }
    member.taskyield();
    if (Hooks.ON) {
      Events.syncEnd();
    }
  }

  public static void beginGroup(LoopMember member, Site site) {
    Groups.begin(member, site);
  }

  public static void endGroup(LoopMember member, Site site) {
    Groups.end(member, site);
  }

  public static void abandonGroup(LoopMember member, Throwable thrown) {
    Groups.abandon(member, thrown);
  }

  /** Waits for the tasks that may still update the private copies of the running task. */
  public static void drain(LoopMember member) {
    member.drain();
  }

  public static Results taskloop(
      LoopMember member,
      Task pattern,
      long from,
      long to,
      long grainsize,
      long numTasks,
      boolean nogroup) {
    return Taskloop.run(member, pattern, from, to, grainsize, numTasks, nogroup);
  }
}
