package omp.internal.task;

import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import omp.internal.config.Settings;
import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.team.Cancelled;
import omp.internal.team.Controls;
import omp.internal.team.SiteFlags;
import omp.internal.team.Team;
import omp.internal.team.Unwind;

/** Runs a task that has a record, and tells those who wait for it. */
final class Runner {
  private Runner() {}

  /** An exception fails the team, or is thrown on if no region would deliver it. */
  static void run(TaskMember member, Task task) {
    Node node = task.node;
    if (node != null && !node.exclusions.isEmpty() && !Exclusion.acquire(node, node.exclusions)) {
      return;
    }
    Throwable failure = task.eventFailure;
    boolean awaitsEvent = false;
    if (!task.ended) {
      try {
        awaitsEvent = runUnlessDropped(member, task) && task.event != null;
      } catch (Cancelled cancelled) {
        // The task has left a cancelled group or region.
      } catch (Throwable thrown) {
        failure = thrown;
      }
      task.end();
    }
    if (failure != null && member.team.catchesFailures()) {
      member.team.fail(failure);
      failure = null;
    }
    if (awaitsEvent) {
      awaitEvent(member, task);
    } else {
      finish(member, task);
    }
    if (failure != null) {
      throw Unwind.<RuntimeException>rethrow(failure);
    }
  }

  private static boolean runUnlessDropped(TaskMember member, Task task) throws Throwable {
    if (member.team.isOver() || (Settings.CANCELLATION && task.group.isCancelled())) {
      if (Hooks.ON) {
        Events.taskDiscarded(task.toolTask);
      }
      return false;
    }
    Task current = member.current;
    Group group = member.group;
    Controls controls = member.controls;
    int depth = member.depth;
    int recordDepth = member.recordDepth;
    if (Hooks.ON) {
      Events.taskBegin(task.toolTask);
    }
    try {
      member.recordDepth = ++member.depth;
      member.current = task;
      task.runner = member;
      task.suspended = current;
      // A task that joins a reduction waits for its descendants before it hands in its copy.
      boolean drains = task.site != null && task.site.has(SiteFlags.RESULTS);
      member.group = drains ? new Group(task.group, member, false) : task.group;
      member.controls = task.controls;
      task.runBody(member);
      if (drains) {
        member.drain();
      }
      return true;
    } finally {
      member.current = current;
      member.group = group;
      member.controls = controls;
      member.depth = depth;
      member.recordDepth = recordDepth;
      if (Hooks.ON && task.toolTask != null) {
        Events.taskEnd(task.event != null);
      }
    }
  }

  /** Any thread may fulfil the event, so that only hands the task back to the team. */
  private static void awaitEvent(TaskMember member, Task task) {
    CompletionStage<?> event = task.event;
    TeamQueue queue = member.teamQueue();
    Team team = member.team;
    task.event = null;
    if (event != null) {
      queue.detached.add(task);
      var unused =
          event.whenComplete(
              (value, failure) -> {
                boolean wrapped =
                    failure instanceof CompletionException && failure.getCause() != null;
                task.eventFailure = wrapped ? failure.getCause() : failure;
                if (Hooks.ON) {
                  Events.taskFulfilled(task.toolTask);
                }
                queue.detached.remove(task);
                queue.add(task);
                team.wakeAll();
              });
    }
  }

  private static void finish(TaskMember member, Task task) {
    if (task.node != null) {
      if (!task.node.exclusions.isEmpty()) {
        for (Node next : Exclusion.release(task.node.exclusions)) {
          member.enqueue(next.task);
        }
      }
      for (Node.Edge edge = task.node.finish(); edge != null; edge = edge.next()) {
        Node successor = edge.successor();
        if (successor != null && successor.unblock()) {
          release(member, successor);
        }
      }
    }
    Task parent = task.parent;
    if (parent != null) {
      task.parent = null;
      parent.childFinished();
      task.group.leave();
    }
  }

  private static void release(TaskMember member, Node node) {
    TaskMember waiting = node.task.runner;
    if (node.awaited && waiting != null) {
      waiting.seat.bell.ring();
    } else {
      member.enqueue(node.task);
    }
  }
}
