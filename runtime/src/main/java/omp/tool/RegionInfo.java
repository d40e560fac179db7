package omp.tool;

import org.jspecify.annotations.Nullable;

/** One execution of a {@code parallel} or {@code teams} construct. */
public abstract class RegionInfo extends SlotHolder {
  /** For the runtime. */
  protected RegionInfo() {}

  /** Returns where the construct stands. */
  public abstract SourceLocation location();

  /** Returns whether this is a league of {@code teams}. */
  public abstract boolean isLeague();

  /** Returns how many threads or teams were asked for. */
  public abstract int requestedSize();

  /** Returns how many it got. That is not yet known, and 0, in {@link Tool#parallelBegin}. */
  public abstract int teamSize();

  /** Returns the task that met the construct. */
  public abstract @Nullable TaskInfo encounteringTask();

  /** Returns the region around this one, or null for an outermost region. */
  public final @Nullable RegionInfo parent() {
    TaskInfo task = encounteringTask();
    return task == null ? null : task.region();
  }
}
