package omp.internal.team;

import java.util.function.Consumer;

/**
 * Finds out whether one thread is inside a static initialiser, where a worker that touched the
 * class would block for ever. Only a stack walk can tell, and it costs as much as a hundred forks,
 * so it is repeated only when the answer may have changed, or when its cost no longer shows.
 */
final class InitialiserCheck {
  private static final String INITIALISER = "<clinit>";
  private static final int FIRST_FORKS = 3;

  /** Walks that nothing prompted take at most one part in this many of the thread's time. */
  private static final int TIME_PER_WALK = 50;

  /** The first walks run in the interpreter; their cost must not set a long interval. */
  private static final long LONGEST_INTERVAL_NANOS = 1_000_000;

  /** A stack trace this long may have been cut short by the JVM. */
  private static final int TRACE_LIMIT = 1024;

  // Used by the thread alone.
  private int walks;
  private boolean wasInside;
  private int classLoads;
  private long nextWalk;

  boolean isInsideInitialiser(Site site) {
    // Such a body needs only its own class, whose initialiser cannot start again.
    if (site.seenOutsideInitialiser && site.has(SiteFlags.SELF_CONTAINED)) {
      return false;
    }
    if (site.seenOutsideInitialiser
        && site.forks() >= FIRST_FORKS
        && walks >= FIRST_FORKS
        && !wasInside
        && classLoads == ClassLoads.count()
        && System.nanoTime() - nextWalk < 0) {
      return false;
    }
    return walk(site);
  }

  private boolean walk(Site site) {
    classLoads = ClassLoads.count();
    long start = System.nanoTime();
    wasInside = stackHasInitialiser();
    long end = System.nanoTime();
    nextWalk = end + Math.min((end - start) * TIME_PER_WALK, LONGEST_INTERVAL_NANOS);
    walks = Math.min(walks + 1, FIRST_FORKS);
    if (!wasInside && !site.seenOutsideInitialiser) {
      site.seenOutsideInitialiser = true;
    }
    return wasInside;
  }

  /** A stack trace loads no class, unlike a StackWalker, so it is tried first. */
  private static boolean stackHasInitialiser() {
    StackTraceElement[] trace = new Throwable().getStackTrace();
    for (StackTraceElement frame : trace) {
      if (frame.getMethodName().equals(INITIALISER)) {
        return true;
      }
    }
    return (trace.length == 0 || trace.length >= TRACE_LIMIT) && WholeStack.hasInitialiser();
  }

  private static final class WholeStack implements Consumer<StackWalker.StackFrame> {
    private boolean found;

    static boolean hasInitialiser() {
      WholeStack search = new WholeStack();
      StackWalker.getInstance().forEach(search);
      return search.found;
    }

    @Override
    public void accept(StackWalker.StackFrame frame) {
      found |= frame.getMethodName().equals(INITIALISER);
    }
  }
}
