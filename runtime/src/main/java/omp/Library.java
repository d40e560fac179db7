package omp;

/** The modes of KMP_LIBRARY. */
public enum Library {
  /** Every team has one thread. */
  SERIAL,
  /** Waiting threads spin for long, which suits a machine that the program has to itself. */
  TURNAROUND,
  /** Waiting threads soon sleep. */
  THROUGHPUT
}
