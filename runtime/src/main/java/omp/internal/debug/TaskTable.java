package omp.internal.debug;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import omp.debug.Snapshot.DequeView;
import omp.debug.Snapshot.TaskView;
import omp.internal.task.Task;
import omp.internal.task.TaskMember;
import omp.internal.task.TaskProbe;
import omp.internal.team.Member;
import omp.internal.team.Team;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one snapshot. A member holds those that are started, queued or detached; every other
 * unfinished task is a successor or an ancestor of one of them.
 */
final class TaskTable {
  /** A task with the member through which it was found, and its successors at that time. */
  private record Row(int id, TaskMember member, List<Task> successors) {}

  private final TeamTable teams;
  private final Map<Task, Row> rows = new LinkedHashMap<>();
  private final Set<Task> visited = new HashSet<>();
  private final List<DequeView> deques = new ArrayList<>();

  TaskTable(List<Sighting> threads, TeamTable teams) {
    this.teams = teams;
    for (Team team : teams.teams()) {
      TeamTable.membersOf(team).forEach(member -> add((TaskMember) member));
    }
    for (Sighting thread : threads) {
      Member root = thread.member();
      if (root != null && root.team.parent == null) {
        add((TaskMember) root);
      }
    }
  }

  private void add(TaskMember member) {
    List<Task> queued = TaskProbe.queued(member);
    Queue<Task> found = new ArrayDeque<>(TaskProbe.open(member));
    found.addAll(queued);
    found.addAll(TaskProbe.pooled(member));
    while (!found.isEmpty()) {
      Task task = found.remove();
      if (visited.add(task)) {
        List<Task> successors = TaskProbe.successors(task);
        found.addAll(successors);
        Task parent = TaskProbe.parent(task);
        if (parent != null) {
          found.add(parent);
        }
        if (task.site != null) {
          rows.put(task, new Row(rows.size(), member, successors));
        }
      }
    }
    Integer team = teams.idOf(member.team);
    if (team != null) {
      String location = TeamTable.locationOf(member.team.site());
      deques.add(new DequeView(team, member.seat.index, location, queued.size(), idsOf(queued)));
    }
  }

  /** Returns the id of the innermost listed task that the member is running. */
  @Nullable Integer runBy(Member member) {
    List<Integer> open = idsOf(TaskProbe.open((TaskMember) member));
    return open.isEmpty() ? null : open.get(0);
  }

  List<DequeView> deques() {
    return List.copyOf(deques);
  }

  List<TaskView> views() {
    Map<Task, List<Integer>> predecessors = new HashMap<>();
    for (Row row : rows.values()) {
      for (Task successor : row.successors) {
        predecessors.computeIfAbsent(successor, first -> new ArrayList<>()).add(row.id);
      }
    }
    List<TaskView> views = new ArrayList<>();
    rows.forEach(
        (task, row) -> {
          Row parent = rows.get(TaskProbe.parent(task));
          views.add(
              new TaskView(
                  row.id,
                  parent == null ? null : parent.id,
                  teams.idOf(row.member.team),
                  TeamTable.locationOf(task.site),
                  TaskProbe.state(task, row.member),
                  TaskProbe.unfinishedChildren(task),
                  List.copyOf(predecessors.getOrDefault(task, List.of())),
                  idsOf(row.successors)));
        });
    return List.copyOf(views);
  }

  private List<Integer> idsOf(List<Task> tasks) {
    return tasks.stream().map(rows::get).filter(Objects::nonNull).map(Row::id).toList();
  }
}
