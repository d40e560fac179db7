package omp.internal.team;

/** Lets the agent tell the runtime that a static initialiser may be about to run. */
public final class ClassLoads {
  /** Set by any thread that loads a class; a lost update among loaders still changes the value. */
  private static volatile int count;

  private ClassLoads() {}

  /** Called for every class that is loaded. Loads no class itself. */
  @SuppressWarnings("NonAtomicVolatileUpdate")
  public static void note() {
    count++;
  }

  static int count() {
    return count;
  }
}
