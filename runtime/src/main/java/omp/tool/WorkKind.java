package omp.tool;

/** A construct that shares work among threads. */
public enum WorkKind {
  LOOP_STATIC,
  LOOP_DYNAMIC,
  LOOP_GUIDED,
  /** A loop whose schedule is none of the three above, such as {@code static_steal}. */
  LOOP_OTHER,
  SECTIONS,
  /** A {@code single}, on the thread that runs its block. */
  SINGLE_EXECUTOR,
  /** A {@code single}, on a thread that skips its block. */
  SINGLE_OTHER,
  DISTRIBUTE,
  TASKLOOP
}
