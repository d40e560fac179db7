package omp.tool;

/** What a thread is doing. */
public enum ThreadState {
  WORK_SERIAL,
  WORK_PARALLEL,
  WORK_REDUCTION,
  WAIT_BARRIER_IMPLICIT_PARALLEL,
  WAIT_BARRIER_IMPLICIT_WORKSHARE,
  WAIT_BARRIER_EXPLICIT,
  WAIT_BARRIER_IMPLEMENTATION,
  WAIT_BARRIER_TEAMS,
  WAIT_TASKWAIT,
  WAIT_TASKGROUP,
  WAIT_LOCK,
  WAIT_CRITICAL,
  WAIT_ATOMIC,
  WAIT_ORDERED,
  /** A worker between regions. */
  IDLE,
  /** Forming or dissolving a team. */
  OVERHEAD,
  /** The runtime does not know the thread. */
  UNDEFINED
}
