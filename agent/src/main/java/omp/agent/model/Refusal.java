package omp.agent.model;

/**
 * Why a construct cannot be rewritten.
 *
 * @param line the line of the offending statement, or 0 if the class file has no lines
 * @param markerLine the line of the construct's marker, or 0 likewise
 */
public record Refusal(String file, int line, int markerLine, String cause, String fix) {
  /** Kotlin compiles clauses, closed ranges and steps to shapes that Java compilers never make. */
  private static final String KOTLIN =
      "; in Kotlin, give the marker no clauses, and loop over an array or a range made with 'until'";

  /** The file, line, cause and fix on one line. */
  public String message() {
    return file
        + (line > 0 ? ":" + line : "")
        + ": "
        + cause
        + ". Fix: "
        + fix
        + (file.endsWith(".kt") ? KOTLIN : "")
        + ".";
  }
}
