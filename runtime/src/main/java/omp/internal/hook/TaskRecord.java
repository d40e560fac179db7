package omp.internal.hook;

import omp.tool.RegionInfo;
import omp.tool.SourceLocation;
import omp.tool.TaskInfo;
import omp.tool.TaskKind;
import omp.tool.ThreadInfo;
import org.jspecify.annotations.Nullable;

/** A task as tools see it, and the token that the runtime hands back. */
final class TaskRecord extends TaskInfo {
  private final TaskKind kind;
  private final @Nullable SourceLocation location;
  private final @Nullable RegionInfo region;
  private final @Nullable TaskInfo parent;
  private final ThreadRecord creator;

  /** Written by the creator before any other thread can see the task. */
  boolean deferred;

  boolean isFinal;

  /** Set by the thread that ran the body; read by the one that fulfils the event. */
  volatile boolean detached;

  private TaskRecord(
      TaskKind kind,
      @Nullable SourceLocation location,
      @Nullable RegionInfo region,
      @Nullable TaskInfo parent,
      ThreadRecord creator) {
    this.kind = kind;
    this.location = location;
    this.region = region;
    this.parent = parent;
    this.creator = creator;
  }

  static TaskRecord initial(ThreadRecord thread) {
    return new TaskRecord(TaskKind.INITIAL, null, null, null, thread);
  }

  static TaskRecord implicit(ThreadRecord thread, RegionRecord region) {
    return new TaskRecord(
        TaskKind.IMPLICIT, region.location(), region, region.encounteringTask(), thread);
  }

  static TaskRecord explicit(ThreadRecord thread, SourceLocation location) {
    TaskRecord parent = thread.task;
    return new TaskRecord(
        TaskKind.EXPLICIT, location, parent == null ? null : parent.region, parent, thread);
  }

  @Override
  public TaskKind kind() {
    return kind;
  }

  @Override
  public @Nullable SourceLocation location() {
    return location;
  }

  @Override
  public @Nullable RegionInfo region() {
    return region;
  }

  @Override
  public @Nullable TaskInfo parent() {
    return parent;
  }

  @Override
  public ThreadInfo creator() {
    return creator;
  }

  @Override
  public boolean isDeferred() {
    return deferred;
  }

  @Override
  public boolean isFinal() {
    return isFinal;
  }
}
