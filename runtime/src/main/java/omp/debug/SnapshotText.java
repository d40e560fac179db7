package omp.debug;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import omp.debug.Snapshot.DequeView;
import omp.debug.Snapshot.Doing;
import omp.debug.Snapshot.Finding;
import omp.debug.Snapshot.LockView;
import omp.debug.Snapshot.RootView;
import omp.debug.Snapshot.TaskView;
import omp.debug.Snapshot.TeamView;
import omp.debug.Snapshot.ThreadView;
import org.jspecify.annotations.Nullable;

/** A snapshot for people: the findings first, then a line for each thing. */
final class SnapshotText {
  private static final int MOST_LINES = 200;

  private final StringBuilder text = new StringBuilder();

  private SnapshotText() {}

  static String of(Snapshot snapshot) {
    SnapshotText out = new SnapshotText();
    out.line(
        "OpenMP snapshot of process " + snapshot.pid() + " (version " + snapshot.version() + ")");
    out.section("Findings", snapshot.findings(), Finding::message);
    out.section("Threads", snapshot.threads(), SnapshotText::thread);
    out.section("Roots", snapshot.roots(), SnapshotText::root);
    out.section("Teams", snapshot.teams(), SnapshotText::team);
    out.section("Locks", snapshot.locks(), SnapshotText::lock);
    out.section("Tasks", snapshot.tasks(), SnapshotText::task);
    out.section("Deques", snapshot.deques(), SnapshotText::deque);
    return out.text.toString();
  }

  private <T> void section(String title, List<T> items, Function<T, String> describe) {
    line("");
    line(title + (items.isEmpty() ? ": none" : ":"));
    items.stream().limit(MOST_LINES).forEach(item -> line("  " + describe.apply(item)));
    if (items.size() > MOST_LINES) {
      line("  and " + (items.size() - MOST_LINES) + " more, which the JSON form lists");
    }
  }

  /** A name must not be able to forge a line or steer the terminal. */
  private void line(String line) {
    text.append(line.replaceAll("\\p{Cc}", " ")).append(System.lineSeparator());
  }

  private static String thread(ThreadView thread) {
    return "#"
        + thread.id()
        + " "
        + thread.describe()
        + ": "
        + words(thread.doing())
        + (thread.doing() == Doing.WORKING ? " (" + words(thread.javaState()) + ")" : "")
        + part(" ", thread.waitsFor())
        + part(", thread " + thread.threadNum() + " of team ", thread.team())
        + part(", in task ", thread.task());
  }

  private static String root(RootView root) {
    return "#"
        + root.thread()
        + (root.team() == null ? ": outside any region" : ": team " + root.team())
        + part(" at ", root.location());
  }

  private static String team(TeamView team) {
    List<String> members = team.members().stream().map(id -> id == null ? "-" : "#" + id).toList();
    return "team "
        + team.id()
        + ": "
        + team.directive()
        + " at "
        + team.location()
        + ", level "
        + team.level()
        + part(", inside team ", team.parent())
        + ", members "
        + members
        + (team.cancelled() ? ", cancelled" : "");
  }

  private static String lock(LockView lock) {
    return "lock "
        + lock.id()
        + ": "
        + lock.describe()
        + part(" at ", lock.location())
        + part(", held by #", lock.owner())
        + (lock.depth() > 1 ? " " + lock.depth() + " times" : "")
        + list(", wanted by ", lock.waiters().stream().map(id -> "#" + id).toList());
  }

  private static String task(TaskView task) {
    return "task "
        + task.id()
        + " at "
        + task.location()
        + ": "
        + words(task.state())
        + part(", team ", task.team())
        + part(", child of task ", task.parent())
        + (task.unfinishedChildren() > 0
            ? ", unfinished children " + task.unfinishedChildren()
            : "")
        + list(", after tasks ", task.predecessors())
        + list(", before tasks ", task.successors());
  }

  private static String deque(DequeView deque) {
    return "thread "
        + deque.threadNum()
        + " of team "
        + deque.team()
        + " at "
        + deque.location()
        + ": "
        + deque.size()
        + " ready"
        + list(", tasks ", deque.tasks());
  }

  private static String part(String label, @Nullable Object value) {
    return value == null ? "" : label + value;
  }

  private static String list(String label, List<?> values) {
    return values.isEmpty() ? "" : label + values;
  }

  private static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
