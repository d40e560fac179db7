package omp.agent.rewrite;

/** The work of a construct as numbered iterations: those of a loop nest, or sections. */
interface Iterations {
  /**
   * Emits what is evaluated once, before the work is dealt out; returns the number of iterations.
   */
  Local count(Scope scope);

  /** Emits the code that runs every iteration of the slices. */
  void run(Scope scope, Slices slices);

  /** Emits what follows once the work is done. */
  void finish(Scope scope);
}
