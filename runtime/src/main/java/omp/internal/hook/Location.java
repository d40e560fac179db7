package omp.internal.hook;

/** Where a construct stands in the user's source. The runtime's call sites extend it. */
public class Location {
  public final String directive;
  public final String file;
  public final String method;
  public final int line;

  /** The directive is spelled with underscores, as in {@code parallel_for}. */
  public Location(String directive, String file, String method, int line) {
    this.directive = directive;
    this.file = file;
    this.method = method;
    this.line = line;
  }
}
