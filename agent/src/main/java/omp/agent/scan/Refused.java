package omp.agent.scan;

/** Thrown by any stage that finds a construct which it cannot make right. */
public final class Refused extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The index of the offending instruction. */
  public final int at;

  public final String reason;
  public final String fix;

  public Refused(int at, String reason, String fix) {
    super(reason, null, false, false);
    this.at = at;
    this.reason = reason;
    this.fix = fix;
  }
}
