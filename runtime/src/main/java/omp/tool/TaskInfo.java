package omp.tool;

import org.jspecify.annotations.Nullable;

/** An initial, implicit or explicit task. */
public abstract class TaskInfo extends SlotHolder {
  /** For the runtime. */
  protected TaskInfo() {}

  /** Returns how the task came to be. */
  public abstract TaskKind kind();

  /** Returns its construct, which for an implicit task is the region's; null if it is initial. */
  public abstract @Nullable SourceLocation location();

  /** Returns the innermost region around it, or null if there is none. */
  public abstract @Nullable RegionInfo region();

  /** Returns the task that created it or met its region; null if it is initial. */
  public abstract @Nullable TaskInfo parent();

  /** Returns the thread that created it. */
  public abstract ThreadInfo creator();

  /** Returns whether it may run later than its creation, and on another thread. */
  public abstract boolean isDeferred();

  /** Returns whether it is a {@code final} task. */
  public abstract boolean isFinal();
}
