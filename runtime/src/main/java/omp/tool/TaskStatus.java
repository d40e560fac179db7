package omp.tool;

/** What became of the task that a thread leaves. */
public enum TaskStatus {
  /** It was suspended so that another may run. */
  SWITCH,
  /** It was suspended at a {@code taskyield}. */
  YIELD,
  COMPLETE,
  /** It was dropped without running. */
  CANCEL,
  /** Its body has ended, but its {@code detach} event is still to come. */
  DETACH,
  /** Its {@code detach} event came before its body ended. */
  EARLY_FULFILL,
  /** Its {@code detach} event came after its body ended, and completes it. */
  LATE_FULFILL
}
