package omp.agent.pragma;

/** A mistake in a pragma or in its placing, with its cause and its fix. */
public final class PragmaException extends Exception {
  private static final long serialVersionUID = 1;

  private final int offset;

  /** The cause and the fix are clauses of a sentence: no capital, no full stop. */
  public PragmaException(int offset, String cause, String fix) {
    super(cause + ". Fix: " + fix + (fix.endsWith("?") ? "" : "."), null, false, false);
    this.offset = offset;
  }

  /** Where in the source file the mistake is, in characters. */
  public int offset() {
    return offset;
  }
}
