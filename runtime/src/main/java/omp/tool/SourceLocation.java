package omp.tool;

/**
 * Where a construct stands. There is one instance for each construct, so {@code ==} compares them.
 *
 * @param id a small number that no other location has, for use as an array index
 * @param directive as in the source, such as {@code parallel for}
 */
public record SourceLocation(int id, String directive, String file, String method, int line) {
  /** Returns {@code File.java:line}. */
  @Override
  public String toString() {
    return file + ":" + line;
  }
}
