package omp.tool;

/** Whose thread it is. */
public enum ThreadKind {
  /** A thread of the program, which met a construct outside any region. */
  INITIAL,
  /** A thread of the runtime's pool. */
  WORKER
}
