package omp.tool;

/** What a thread was handed. */
public enum DispatchKind {
  LOOP_CHUNK,
  SECTION,
  DISTRIBUTE_CHUNK,
  TASKLOOP_CHUNK
}
