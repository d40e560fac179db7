package omp.tool;

/** How a task uses the subject of a {@code depend} clause. */
public enum DependenceKind {
  IN,
  OUT,
  INOUT,
  MUTEXINOUTSET
}
