package omp.internal.config;

/** A value that its grammar does not accept. The message is a detail, and may be empty. */
final class BadValue extends Exception {
  private static final long serialVersionUID = 1L;

  BadValue() {
    this("");
  }

  BadValue(String detail) {
    super(detail, null, false, false);
  }
}
