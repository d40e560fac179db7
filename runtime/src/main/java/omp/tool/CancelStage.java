package omp.tool;

/** How a thread met a cancellation. */
public enum CancelStage {
  /** It ran a {@code cancel} directive. */
  ACTIVATED,
  /** It reached a cancellation point. */
  DETECTED,
  /** It dropped a task that had not started. */
  DISCARDED_TASK
}
