package omp.agent.pragma;

/** A mistake in a pragma or in its placing, with its cause and its fix. */
public final class PragmaException extends Exception {
  private static final long serialVersionUID = 1;

  private final int offset;
  private final String cause;
  private final String fix;

  /** The cause and the fix are clauses of a sentence: no capital, no full stop. */
  public PragmaException(int offset, String cause, String fix) {
    super(cause + ". Fix: " + fix + (fix.endsWith("?") ? "" : "."), null, false, false);
    this.offset = offset;
    this.cause = cause;
    this.fix = fix;
  }

  /** The same mistake, naming the clause that it is in unless it does so already. */
  public PragmaException in(String clause) {
    return cause.contains("'" + clause + "'")
        ? this
        : new PragmaException(offset, "in '" + clause + "', " + cause, fix);
  }

  /** Where in the source file the mistake is, in characters. */
  public int offset() {
    return offset;
  }
}
