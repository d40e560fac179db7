package omp.internal.team;

import java.util.function.Consumer;
import omp.internal.sync.OutOfLine;

/**
 * Finds out whether one thread is inside a static initialiser, where a worker that touched the
 * class would block for ever. Only a stack walk can tell, and it costs as much as a hundred forks,
 * so a thread that forks often repeats it only when the JVM has entered another initialiser.
 *
 * <p>A JVM that does not tell that gets a walk whenever a class has been loaded, and whenever the
 * cost of one no longer shows.
 */
final class InitialiserCheck {
  private static final String INITIALISER = "<clinit>";

  /** So many walks in all cost less than setting up the count, which a short program is spared. */
  private static final int FIRST_WALKS = 200;

  /** Walks that nothing prompted take at most one part in this many of the thread's time. */
  private static final int TIME_PER_WALK = 50;

  /** The first walks run in the interpreter; their cost must not set a long interval. */
  private static final long LONGEST_INTERVAL_NANOS = 1_000_000;

  /** A stack trace this long may have been cut short by the JVM. */
  private static final int TRACE_LIMIT = 1024;

  /** Any thread adds to it; a lost update only puts off the count. */
  private static int walks;

  // Used by the thread alone.
  private boolean knownOutside;
  private long seen;
  private long nextWalk;

  boolean isInsideInitialiser(Site site) {
    // Such a body needs only its own class, whose initialiser cannot start again.
    if (site.seenOutsideInitialiser && site.has(SiteFlags.SELF_CONTAINED)) {
      return false;
    }
    boolean unchanged =
        knownOutside
            && seen == changes()
            && (InitialiserCount.AVAILABLE
                || (!site.isEarly() && System.nanoTime() - nextWalk < 0));
    boolean inside = !unchanged && walk();
    if (!inside && !site.seenOutsideInitialiser) {
      site.seenOutsideInitialiser = true;
    }
    return inside;
  }

  private static long changes() {
    return InitialiserCount.AVAILABLE ? InitialiserCount.get() : ClassLoads.count();
  }

  @OutOfLine
  private boolean walk() {
    if (walks < FIRST_WALKS) {
      walks++;
      return stackHasInitialiser();
    }
    seen = changes();
    long start = System.nanoTime();
    knownOutside = !stackHasInitialiser();
    long end = System.nanoTime();
    nextWalk = end + Math.min((end - start) * TIME_PER_WALK, LONGEST_INTERVAL_NANOS);
    return !knownOutside;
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
