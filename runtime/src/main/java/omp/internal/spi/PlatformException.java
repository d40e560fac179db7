package omp.internal.spi;

/** The operating system cannot do, or refuses, what was asked. The message says why. */
public final class PlatformException extends Exception {
  private static final long serialVersionUID = 1L;

  /** Takes a phrase that can follow "because". */
  public PlatformException(String reason) {
    super(reason);
  }

  /** Takes a phrase that can follow "because", and the failure behind it. */
  public PlatformException(String reason, Throwable cause) {
    super(reason + " (" + cause.toString().lines().findFirst().orElse("") + ")", cause);
  }
}
