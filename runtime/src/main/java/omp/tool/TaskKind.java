package omp.tool;

/** How a task came to be. */
public enum TaskKind {
  /** The task of a program's thread outside any region. */
  INITIAL,
  /** A thread's part in a region. */
  IMPLICIT,
  /** Made by {@code task} or {@code taskloop}. */
  EXPLICIT
}
