package omp.tool;

/** A way of excluding other threads. The test forms do not wait, and may fail. */
public enum MutexKind {
  LOCK,
  TEST_LOCK,
  NEST_LOCK,
  TEST_NEST_LOCK,
  CRITICAL,
  /** An {@code atomic} that takes a lock. One that became a hardware instruction is not seen. */
  ATOMIC,
  ORDERED
}
