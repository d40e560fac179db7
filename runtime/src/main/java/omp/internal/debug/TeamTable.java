package omp.internal.debug;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import omp.debug.Snapshot.RootView;
import omp.debug.Snapshot.TeamView;
import omp.internal.team.Member;
import omp.internal.team.Site;
import omp.internal.team.Team;
import org.jspecify.annotations.Nullable;

/** The regions of one snapshot. They are found from the threads that are in them. */
final class TeamTable {
  /** Enclosing teams come first. A thread's own outermost team is no region, and is not here. */
  private final Map<Team, Integer> ids = new LinkedHashMap<>();

  private final Map<Member, Long> runners = new HashMap<>();
  private final List<RootView> roots = new ArrayList<>();

  TeamTable(List<Sighting> threads) {
    for (Sighting thread : threads) {
      List<Member> chain = new ArrayList<>();
      for (Member member = thread.member(); member != null; member = member.team.parent) {
        chain.add(member);
      }
      Collections.reverse(chain);
      for (Member member : chain) {
        if (member.context == thread.context()) {
          runners.put(member, thread.id());
        }
        if (member.team.parent != null) {
          ids.putIfAbsent(member.team, ids.size());
        }
      }
      if (thread.context() != null
          && !thread.isWorker()
          && thread.state() != Thread.State.TERMINATED) {
        Team outermost = chain.size() > 1 ? chain.get(1).team : null;
        roots.add(
            new RootView(
                thread.id(),
                idOf(outermost),
                outermost == null ? null : locationOf(outermost.site())));
      }
    }
  }

  static String locationOf(@Nullable Site site) {
    return site == null ? "unknown" : site.file + ":" + site.line;
  }

  /** A team grows its seats before its size and never drops one, so no index is out of range. */
  static List<Member> membersOf(Team team) {
    List<Member> members = new ArrayList<>();
    for (int i = 0; i < team.size(); i++) {
      members.add(team.member(i));
    }
    return members;
  }

  Set<Team> teams() {
    return ids.keySet();
  }

  @Nullable Integer idOf(@Nullable Team team) {
    return ids.get(team);
  }

  List<RootView> roots() {
    return List.copyOf(roots);
  }

  List<TeamView> views() {
    List<TeamView> views = new ArrayList<>();
    ids.forEach((team, id) -> views.add(view(team, id)));
    return List.copyOf(views);
  }

  private TeamView view(Team team, int id) {
    Site site = team.site();
    Member caller = team.parent;
    List<@Nullable Long> members = new ArrayList<>();
    membersOf(team).forEach(member -> members.add(runners.get(member)));
    return new TeamView(
        id,
        caller == null ? null : idOf(caller.team),
        site == null ? "parallel" : site.directive.replace('_', ' '),
        locationOf(site),
        team.level(),
        Collections.unmodifiableList(members),
        team.isOver());
  }
}
