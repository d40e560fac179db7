package omp.internal.debug;

import java.util.List;
import omp.debug.Snapshot;
import omp.debug.Snapshot.LockView;
import omp.debug.Snapshot.TaskView;
import omp.debug.Snapshot.TeamView;
import omp.debug.Snapshot.ThreadView;
import omp.internal.team.Member;

/** Puts a snapshot together. It takes no lock that a hung program could be holding. */
public final class Snapshots {
  private final List<Sighting> sightings = Sighting.ofAll();
  private final LockTable locks = new LockTable(sightings);
  private final TeamTable teams = new TeamTable(sightings);
  private final TaskTable tasks = new TaskTable(sightings, teams);

  private Snapshots() {}

  public static Snapshot take() {
    return new Snapshots().assemble();
  }

  private Snapshot assemble() {
    List<ThreadView> threadViews =
        sightings.stream()
            .filter(thread -> thread.state() != Thread.State.TERMINATED || locks.isHeldBy(thread))
            .map(this::view)
            .toList();
    List<TeamView> teamViews = teams.views();
    List<LockView> lockViews = locks.views();
    List<TaskView> taskViews = tasks.views();
    return new Snapshot(
        Snapshot.VERSION,
        ProcessHandle.current().pid(),
        Diagnosis.of(threadViews, teamViews, lockViews, taskViews),
        threadViews,
        teams.roots(),
        teamViews,
        lockViews,
        taskViews,
        tasks.deques());
  }

  private ThreadView view(Sighting thread) {
    Member member = thread.member();
    return new ThreadView(
        thread.id(),
        thread.name(),
        thread.isWorker(),
        thread.doing(),
        thread.state(),
        thread.frames().location(),
        member == null ? null : teams.idOf(member.team),
        member == null ? 0 : member.seat.index,
        member == null ? null : tasks.runBy(member),
        locks.wantedBy(thread),
        thread.frames().all().stream().map(StackTraceElement::toString).toList());
  }
}
