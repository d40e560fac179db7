package omp;

import java.util.concurrent.TimeUnit;
import omp.internal.config.RunSchedule;
import omp.internal.config.Settings;
import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.loop.LoopMember;
import omp.internal.place.Machine;
import omp.internal.spi.Platforms;
import omp.internal.team.Controls;
import omp.internal.team.Member;
import omp.internal.team.Sizing;
import org.jspecify.annotations.Nullable;

/**
 * The routines about threads, teams, schedules and time. Call them through {@link Omp}. A setter
 * acts on the calling task and the regions that it starts, unless it says otherwise.
 */
public abstract class OmpRoutines extends OmpEnvironment {
  OmpRoutines() {}

  /** Returns the calling thread's number in its team, from 0. */
  public static int getThreadNum() {
    return observer().number;
  }

  /** Returns the size of the calling thread's team; 1 outside any region. */
  public static int getNumThreads() {
    return observer().size;
  }

  /** Returns the size that the next region asks for if it has no {@code num_threads}. */
  public static int getMaxThreads() {
    return Sizing.isSerial() ? 1 : controls().threads();
  }

  /** Sets the size that later regions ask for if they have no {@code num_threads}. */
  public static void setNumThreads(int threads) {
    change(
        controls()
            .withThreads(
                Math.min(atLeast(1, threads, "the number of threads"), Settings.MAX_TEAM)));
    if (Hooks.ON) {
      Events.setNumThreads(threads);
    }
  }

  /** Returns the number of processors that the teams of this process have. */
  public static int getNumProcs() {
    return Machine.PROCESSORS;
  }

  /** Returns whether a region of several threads encloses the call. */
  public static boolean inParallel() {
    return getActiveLevel() > 0;
  }

  /** Returns whether a team may be smaller than asked. */
  public static boolean getDynamic() {
    return controls().dynamic();
  }

  /** Lets teams be smaller than asked, by the rule of KMP_DYNAMIC_MODE. */
  public static void setDynamic(boolean dynamic) {
    change(controls().withDynamic(dynamic));
  }

  /** Returns the most threads that this caller may have at work, with all its nested teams. */
  public static int getThreadLimit() {
    return controls().threadLimit();
  }

  /** Returns how many nested regions may have more than one thread. */
  public static int getMaxActiveLevels() {
    return controls().maxActiveLevels();
  }

  /** Sets how many nested regions may have more than one thread. */
  public static void setMaxActiveLevels(int levels) {
    change(controls().withMaxActiveLevels(atLeast(0, levels, "the number of levels")));
  }

  /** Returns the most that {@link #setMaxActiveLevels} can allow. */
  public static int getSupportedActiveLevels() {
    return Integer.MAX_VALUE;
  }

  /** Returns whether a region inside a region may have more than one thread. */
  public static boolean getNested() {
    return getMaxActiveLevels() > 1;
  }

  /** Allows any number of active levels, or just one. */
  public static void setNested(boolean nested) {
    setMaxActiveLevels(nested ? getSupportedActiveLevels() : Math.min(1, getMaxActiveLevels()));
  }

  /** Returns how many regions enclose the call. */
  public static int getLevel() {
    return LoopMember.current().team.level();
  }

  /** Returns how many regions of several threads enclose the call. */
  public static int getActiveLevel() {
    return observer().team.activeLevel();
  }

  /** Returns the thread number of this thread or its ancestor at a level; -1 if there is none. */
  public static int getAncestorThreadNum(int level) {
    Member ancestor = ancestor(level);
    return ancestor == null ? -1 : ancestor.number;
  }

  /** Returns the size of the enclosing team at a level; -1 if there is none. */
  public static int getTeamSize(int level) {
    Member ancestor = ancestor(level);
    return ancestor == null ? -1 : ancestor.size;
  }

  /** Returns the schedule of {@code schedule(runtime)}. */
  public static Schedule getSchedule() {
    RunSchedule schedule = controls().schedule();
    return new Schedule(
        Schedule.Kind.values()[schedule.kind() - 1], schedule.chunk(), schedule.monotonic());
  }

  /** Sets the schedule of {@code schedule(runtime)}. */
  public static void setSchedule(Schedule schedule) {
    int chunk = schedule.kind() == Schedule.Kind.AUTO ? 0 : Math.max(0, schedule.chunk());
    change(
        controls()
            .withSchedule(
                new RunSchedule(
                    schedule.kind().ordinal() + 1, chunk, schedule.monotonic(), false)));
  }

  /** Sets the schedule of {@code schedule(runtime)}; a chunk below 1 means the default. */
  public static void setSchedule(Schedule.Kind kind, int chunk) {
    setSchedule(new Schedule(kind, chunk, false));
  }

  /** Returns whether the calling task is final. */
  public static boolean inFinal() {
    return LoopMember.current().isInFinal();
  }

  /** Returns whether the call is inside a {@code task} or {@code taskloop}. */
  public static boolean inExplicitTask() {
    return LoopMember.current().isInExplicitTask();
  }

  /** Returns the highest priority that a task can have. */
  public static int getMaxTaskPriority() {
    return Settings.MAX_TASK_PRIORITY;
  }

  /** Returns whether {@code cancel} takes effect. */
  public static boolean getCancellation() {
    return Settings.CANCELLATION;
  }

  /** Returns the number of the calling thread's team in its league, from 0. */
  public static int getTeamNum() {
    return LoopMember.current().initialMember().seat.index;
  }

  /** Returns the size of the calling thread's league; 1 outside any. */
  public static int getNumTeams() {
    return LoopMember.current().initialMember().team.size();
  }

  /** Returns the size of a league with no {@code num_teams}, or 0 if the runtime chooses. */
  public static int getMaxTeams() {
    return Sizing.numTeams();
  }

  /** Sets, for the whole process, the size of a league with no {@code num_teams}. */
  public static void setNumTeams(int teams) {
    Sizing.setNumTeams(atLeast(1, teams, "the number of teams"));
  }

  /** Returns the thread limit of each team of a league with no clause, or 0 for none. */
  public static int getTeamsThreadLimit() {
    return Sizing.teamsThreadLimit();
  }

  /** Sets, for the whole process, the thread limit of each team of a league with no clause. */
  public static void setTeamsThreadLimit(int threads) {
    Sizing.setTeamsThreadLimit(atLeast(1, threads, "the thread limit"));
  }

  /** Returns the seconds since some fixed moment, which is the same for all threads. */
  public static double getWtime() {
    return (System.nanoTime() - Clock.ORIGIN) * Clock.SECONDS_PER_NANO;
  }

  /** Returns the seconds between two ticks of that clock. */
  public static double getWtick() {
    return Platforms.get().tickSeconds();
  }

  private static @Nullable Member ancestor(int level) {
    for (Member member = observer(); member != null; member = member.team.parent) {
      member.observed = true;
    }
    return observer().ancestor(level);
  }

  /** The member of a caller that is about to learn which thread it is, or how many there are. */
  private static Member observer() {
    Member member = LoopMember.current();
    member.observed = true;
    return member;
  }

  private static Controls controls() {
    return LoopMember.current().controls;
  }

  private static void change(Controls controls) {
    LoopMember.current().setControls(controls);
  }

  /** A holder, so that the origin is not read unless the time is. */
  private static final class Clock {
    static final long ORIGIN = System.nanoTime();
    static final double SECONDS_PER_NANO = 1.0 / TimeUnit.SECONDS.toNanos(1);
  }
}
