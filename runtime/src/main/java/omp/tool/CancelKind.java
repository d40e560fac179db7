package omp.tool;

/** The construct that a cancellation ends. */
public enum CancelKind {
  PARALLEL,
  LOOP,
  SECTIONS,
  TASKGROUP
}
