package omp;

/** How far {@link Omp#pauseResource} goes. */
public enum Pause {
  /** The workers sleep. */
  SOFT,
  /** The workers exit. */
  HARD
}
