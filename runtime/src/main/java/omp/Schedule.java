package omp;

/**
 * What {@code schedule(runtime)} means.
 *
 * @param chunk 0 for the kind's default
 * @param monotonic whether each thread gets its chunks in increasing order
 */
public record Schedule(Kind kind, int chunk, boolean monotonic) {
  /** The kinds, in the order of {@code omp_sched_t}. */
  public enum Kind {
    STATIC,
    DYNAMIC,
    GUIDED,
    AUTO,
    /** As guided, with chunks that shrink by a constant step. */
    TRAPEZOIDAL
  }
}
