package omp.internal.debug;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import omp.debug.Snapshot.Doing;
import omp.debug.Snapshot.Finding;
import omp.debug.Snapshot.LockKind;
import omp.debug.Snapshot.LockView;
import omp.debug.Snapshot.TaskState;
import omp.debug.Snapshot.TaskView;
import omp.debug.Snapshot.TeamView;
import omp.debug.Snapshot.ThreadView;
import omp.debug.Snapshot.Trouble;
import org.jspecify.annotations.Nullable;

/** Finds in a snapshot's threads, teams and locks the reasons why a program makes no progress. */
final class Diagnosis {
  private final Map<Long, ThreadView> threads = new HashMap<>();
  private final Map<Integer, TeamView> teams = new HashMap<>();
  private final Map<Integer, LockView> locks = new HashMap<>();
  private final List<Finding> findings = new ArrayList<>();

  private Diagnosis() {}

  /** Returns the findings, with causes before the barriers that they hold up. */
  static List<Finding> of(
      List<ThreadView> threads, List<TeamView> teams, List<LockView> locks, List<TaskView> tasks) {
    Diagnosis diagnosis = new Diagnosis();
    threads.forEach(thread -> diagnosis.threads.put(thread.id(), thread));
    teams.forEach(team -> diagnosis.teams.put(team.id(), team));
    locks.forEach(lock -> diagnosis.locks.put(lock.id(), lock));
    Set<Long> followed = new HashSet<>();
    threads.forEach(thread -> diagnosis.findCycle(thread, followed));
    threads.forEach(diagnosis::findStuckOwner);
    teams.forEach(team -> diagnosis.findUnfulfilledEvent(team, tasks));
    teams.forEach(diagnosis::findMissingThreads);
    return List.copyOf(diagnosis.findings);
  }

  /** Each thread waits for at most one lock, so following the owners finds any cycle. */
  private void findCycle(ThreadView start, Set<Long> followed) {
    List<ThreadView> path = new ArrayList<>();
    ThreadView next = start;
    while (next != null && followed.add(next.id())) {
      path.add(next);
      next = blocker(next);
    }
    int first = path.indexOf(next);
    if (first >= 0) {
      List<ThreadView> cycle = path.subList(first, path.size());
      StringJoiner message =
          new StringJoiner(
              "; ",
              "Deadlock in a lock cycle: ",
              ". Take the locks in one order everywhere, and never twice.");
      for (ThreadView thread : cycle) {
        message.add(
            waits(thread) + ", held by \"" + Objects.requireNonNull(blocker(thread)).name() + "\"");
      }
      add(Trouble.LOCK_CYCLE, cycle, message.toString());
    }
  }

  private void findStuckOwner(ThreadView waiter) {
    ThreadView owner = blocker(waiter);
    LockView lock = wanted(waiter);
    if (lock == null) {
      return;
    }
    if (owner == null || owner.javaState() == Thread.State.TERMINATED || isAsleepInPool(owner)) {
      // A held lock with no owner: the thread has died and been collected.
      if (owner != null || (lock.owner() == null && lock.depth() > 0)) {
        add(
            Trouble.ABANDONED_LOCK,
            owner == null ? List.of(waiter) : List.of(waiter, owner),
            waits(waiter)
                + ", which "
                + (owner == null ? "a thread that has ended" : "\"" + owner.name() + "\"")
                + " never released. Unlock it in a finally block.");
      }
      return;
    }
    if (!isAtBarrier(owner)) {
      return;
    }
    for (TeamView team = team(waiter.team()); team != null; team = team(team.parent())) {
      if (Objects.equals(owner.team(), team.id())) {
        String holder = owner.threadNum() == 0 ? "its caller \"" : "its team mate \"";
        String wait = owner.doing() == Doing.JOIN ? "the end of" : "a barrier of";
        String taken = lock.kind() == LockKind.MONITOR ? " (at " + lock.location() + ")" : "";
        add(
            Trouble.HELD_ACROSS_WAIT,
            List.of(waiter, owner),
            "Deadlock: "
                + waits(waiter)
                + ", which "
                + holder
                + owner.name()
                + "\" holds"
                + taken
                + " while it waits at "
                + wait
                + " the region at "
                + team.location()
                + ". Release it before that wait, or use another lock inside the region.");
      }
    }
  }

  private void findUnfulfilledEvent(TeamView team, List<TaskView> tasks) {
    List<ThreadView> members =
        team.members().stream().filter(Objects::nonNull).map(threads::get).distinct().toList();
    if (members.stream()
        .allMatch(
            member ->
                isHere(member, team)
                    && (isAtBarrier(member) || member.doing() == Doing.TASK_WAIT))) {
      tasks.stream()
          .filter(
              task -> task.state() == TaskState.DETACHED && Objects.equals(task.team(), team.id()))
          .map(TaskView::location)
          .distinct()
          .forEach(
              location ->
                  add(
                      Trouble.UNFULFILLED_EVENT,
                      members,
                      "The region at "
                          + team.location()
                          + " waits for the detach event of the task at "
                          + location
                          + ". Fulfil the event on every path."));
    }
  }

  private void findMissingThreads(TeamView team) {
    List<ThreadView> members = new ArrayList<>();
    team.members().forEach(id -> members.add(id == null ? null : threads.get(id)));
    List<ThreadView> present = members.stream().filter(member -> isHere(member, team)).toList();
    List<ThreadView> atBarrier =
        present.stream().filter(member -> member.doing() == Doing.BARRIER).toList();
    List<ThreadView> waiting =
        atBarrier.isEmpty() ? present.stream().filter(Diagnosis::isAtBarrier).toList() : atBarrier;
    StringJoiner missing = new StringJoiner("; ");
    List<ThreadView> culprits = new ArrayList<>();
    for (int number = 0; number < members.size(); number++) {
      ThreadView member = members.get(number);
      // One that has left is not missed at the end of the region, but it is at any other barrier.
      if (member == null ? !atBarrier.isEmpty() : !waiting.contains(member)) {
        missing.add("thread " + number + ", " + whereabouts(member));
        if (member != null) {
          culprits.add(member);
        }
      }
    }
    if (!waiting.isEmpty() && missing.length() > 0) {
      String barrier =
          atBarrier.isEmpty()
              ? "The end of"
              : "The barrier at " + waiting.get(0).location() + " in";
      add(
          Trouble.MISSING_THREADS,
          culprits,
          barrier + " the region at " + team.location() + " is missing " + missing + ".");
    }
  }

  private String whereabouts(@Nullable ThreadView member) {
    if (member == null) {
      return "which has left the region or not begun it";
    }
    return switch (member.doing()) {
      case LOCK -> "as " + waits(member);
      case JOIN -> "\"" + member.name() + "\", which is at the end of a region";
      default -> member.describe();
    };
  }

  private String waits(ThreadView thread) {
    LockView lock = wanted(thread);
    String verb =
        lock != null && lock.kind() == LockKind.MONITOR ? " is blocked on " : " waits for ";
    return thread.describe() + verb + (lock == null ? "a lock" : lock.describe());
  }

  private static boolean isHere(@Nullable ThreadView member, TeamView team) {
    return member != null && Objects.equals(member.team(), team.id());
  }

  private static boolean isAsleepInPool(ThreadView thread) {
    return thread.doing() == Doing.IDLE && thread.javaState() == Thread.State.TIMED_WAITING;
  }

  private static boolean isAtBarrier(ThreadView thread) {
    return thread.doing() == Doing.BARRIER || thread.doing() == Doing.JOIN;
  }

  private @Nullable TeamView team(@Nullable Integer id) {
    return id == null ? null : teams.get(id);
  }

  private @Nullable LockView wanted(ThreadView thread) {
    return thread.waitsFor() == null ? null : locks.get(thread.waitsFor());
  }

  private @Nullable ThreadView blocker(ThreadView thread) {
    LockView lock = wanted(thread);
    return lock == null || lock.owner() == null ? null : threads.get(lock.owner());
  }

  private void add(Trouble kind, List<ThreadView> involved, String message) {
    findings.add(new Finding(kind, involved.stream().map(ThreadView::id).toList(), message));
  }
}
