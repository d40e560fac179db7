package omp;

/** How the threads of a team are assigned to places. The order is that of omp_proc_bind_t. */
public enum ProcBind {
  /** Threads are not bound. */
  FALSE,
  /** Threads are bound by the runtime's own policy. */
  TRUE,
  /** Every thread takes the place of the primary thread. */
  PRIMARY,
  /** Threads take the places next to that of the primary thread. */
  CLOSE,
  /** Threads spread evenly over the places. */
  SPREAD
}
