package omp.internal.team;

import java.util.concurrent.atomic.AtomicInteger;
import omp.internal.config.Settings;
import omp.internal.hook.Hooks;
import omp.internal.place.Machine;

/** Decides how many members a region or a league asks for, and what its members inherit. */
public final class Sizing {
  /** Stands for a clause that was not given. */
  static final int UNSET = 0;

  // The controls that belong to the whole process. Anyone may write them.
  private static volatile boolean serial = Settings.SERIAL;
  private static volatile int numTeams = Settings.NUM_TEAMS;
  private static volatile int teamsThreadLimit = Settings.TEAMS_THREAD_LIMIT;

  private Sizing() {}

  /** Returns whether every team has one thread, as under KMP_LIBRARY=serial. */
  public static boolean isSerial() {
    return serial;
  }

  public static void setSerial(boolean value) {
    serial = value;
  }

  /** Returns the size of a league that has no clause, or 0 if the runtime chooses. */
  public static int numTeams() {
    return numTeams;
  }

  public static void setNumTeams(int value) {
    numTeams = value;
  }

  /** Returns the thread limit of each team of a league that has no clause, or 0 for none. */
  public static int teamsThreadLimit() {
    return teamsThreadLimit;
  }

  public static void setTeamsThreadLimit(int value) {
    teamsThreadLimit = value;
  }

  /** Returns the team size that the user named for this very site, or {@link #UNSET}. */
  static int namedThreads(Site site, int clause) {
    int rule = Hooks.teamSize(site);
    return rule > 0 ? rule : clause;
  }

  static int threads(Member caller, int named) {
    Controls controls = caller.controls;
    if (caller.team.activeLevel >= controls.maxActiveLevels()) {
      return 1;
    }
    return named != UNSET ? named : controls.threads();
  }

  /** With no wish from the user, the threads go to the outermost construct that can use them. */
  static int teams(Member caller, Site site, int clause) {
    int teams = clause != UNSET ? clause : numTeams;
    if (teams == UNSET) {
      teams = site.parallel || caller.team.activeLevel > 0 ? 1 : caller.controls.threads();
    }
    int total = Settings.TEAMS_TOTAL_THREADS;
    return total == UNSET ? teams : Math.min(teams, total);
  }

  /** Returns the controls of the members of a league, who share out the caller's threads. */
  static Controls forLeague(Controls outer, int teams, int limitClause) {
    int limit = limitClause != UNSET ? limitClause : teamsThreadLimit;
    int threads = limit != UNSET ? limit : Math.max(1, outer.threads() / teams);
    int cap = limit != UNSET ? limit : outer.threadLimit();
    if (Settings.TEAMS_TOTAL_THREADS != UNSET) {
      cap = Math.min(cap, Math.max(1, Settings.TEAMS_TOTAL_THREADS / teams));
    }
    return outer
        .withThreads(Math.min(threads, Math.min(cap, outer.threads())))
        .withThreadLimit(cap);
  }

  static Controls forLevel(Controls outer, int level) {
    return Machine.listsThreadsAt(level) ? outer.withThreads(Machine.threadsAt(level)) : outer;
  }

  /** Returns how many workers all teams may hold before this request goes short. */
  static long poolBound(Member caller, int requested) {
    long threads = requested;
    for (Team team = caller.team; team != null; team = team.outer) {
      threads = Math.min(threads * team.size, Integer.MAX_VALUE);
    }
    return Math.max(threads, Machine.PROCESSORS) - 1;
  }

  /** Takes up to the wanted number of workers from an allowance, and returns how many it got. */
  static int reserve(AtomicInteger inUse, int wanted, int threadLimit) {
    while (true) {
      int before = inUse.get();
      int granted = Math.max(0, Math.min(wanted, threadLimit - 1 - before));
      if (inUse.compareAndSet(before, before + granted)) {
        return granted;
      }
    }
  }
}
