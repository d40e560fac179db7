package omp.tool;

/** A point where a thread may wait for other threads or for tasks. */
public enum SyncKind {
  BARRIER_EXPLICIT,
  /** A barrier that the runtime adds, as for {@code copyprivate} and {@code scan}. */
  BARRIER_IMPLEMENTATION,
  /** The end of a {@code for}, {@code sections} or {@code single}. */
  BARRIER_IMPLICIT_WORKSHARE,
  /** The end of a {@code parallel} region. */
  BARRIER_IMPLICIT_PARALLEL,
  /** The end of a {@code teams} region. */
  BARRIER_TEAMS,
  TASKWAIT,
  TASKGROUP,
  TASKYIELD
}
