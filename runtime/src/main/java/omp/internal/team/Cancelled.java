package omp.internal.team;

/** Takes a thread to the end of a cancelled region, loop or task. */
public final class Cancelled extends Unwind {
  private static final long serialVersionUID = 1;

  @SuppressWarnings("StaticAssignmentOfThrowable")
  public static final Cancelled INSTANCE = new Cancelled();

  private Cancelled() {
    super("the construct was cancelled");
  }
}
