package omp.internal.team;

/**
 * Thrown through user code to take a thread out of a region that has failed or was cancelled. The
 * runtime catches it; it never reaches the caller of the outermost region.
 */
public class Unwind extends Error {
  private static final long serialVersionUID = 1;

  /** Leaves a region in which another thread or a task has thrown. */
  @SuppressWarnings("StaticAssignmentOfThrowable")
  public static final Unwind ABORT = new Unwind("the region has failed elsewhere");

  protected Unwind(String message) {
    super(message, null, false, false);
  }

  /** Throws any throwable unchanged. Declared to return one so that callers can write throw. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public static <T extends Throwable> RuntimeException rethrow(Throwable failure) throws T {
    throw (T) failure;
  }
}
