package omp.internal.hook;

import omp.tool.RegionInfo;
import omp.tool.SourceLocation;
import omp.tool.TaskInfo;
import org.jspecify.annotations.Nullable;

/** A region as tools see it, and the token that the runtime hands back. */
final class RegionRecord extends RegionInfo {
  private final SourceLocation location;
  private final int requestedSize;
  private final boolean league;
  private final @Nullable TaskRecord encounteringTask;

  /** Written by whichever member first finds it unset; all would write the same value. */
  int teamSize;

  RegionRecord(
      SourceLocation location,
      int requestedSize,
      boolean league,
      @Nullable TaskRecord encounteringTask) {
    this.location = location;
    this.requestedSize = requestedSize;
    this.league = league;
    this.encounteringTask = encounteringTask;
  }

  @Override
  public SourceLocation location() {
    return location;
  }

  @Override
  public boolean isLeague() {
    return league;
  }

  @Override
  public int requestedSize() {
    return requestedSize;
  }

  @Override
  public int teamSize() {
    return teamSize;
  }

  @Override
  public @Nullable TaskInfo encounteringTask() {
    return encounteringTask;
  }
}
