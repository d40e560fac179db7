package omp.internal.team;

import omp.internal.config.RunSchedule;
import omp.internal.config.Settings;
import omp.internal.place.Machine;

/** The internal control variables that belong to a task. A change makes a new object. */
public record Controls(
    int threads, boolean dynamic, int maxActiveLevels, int threadLimit, RunSchedule schedule) {

  /** What a thread starts with. */
  static final Controls INITIAL =
      new Controls(
          Machine.threadsAt(0),
          Settings.DYNAMIC,
          Settings.MAX_ACTIVE_LEVELS,
          Settings.THREAD_LIMIT,
          Settings.SCHEDULE);

  public Controls withThreads(int value) {
    return value == threads
        ? this
        : new Controls(value, dynamic, maxActiveLevels, threadLimit, schedule);
  }

  public Controls withDynamic(boolean value) {
    return new Controls(threads, value, maxActiveLevels, threadLimit, schedule);
  }

  public Controls withMaxActiveLevels(int value) {
    return new Controls(threads, dynamic, value, threadLimit, schedule);
  }

  Controls withThreadLimit(int value) {
    return value == threadLimit
        ? this
        : new Controls(threads, dynamic, maxActiveLevels, value, schedule);
  }

  public Controls withSchedule(RunSchedule value) {
    return new Controls(threads, dynamic, maxActiveLevels, threadLimit, value);
  }
}
