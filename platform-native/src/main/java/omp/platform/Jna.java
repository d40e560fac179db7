package omp.platform;

import omp.internal.spi.PlatformException;

/** The failure that every binding has in common. This class does not itself load JNA. */
public final class Jna {
  private Jna() {}

  /** Explains an error from the first use of a binding, or from any use after that one failed. */
  public static PlatformException unavailable(LinkageError error) {
    return new PlatformException(
        "JNA cannot be loaded; -Djna.tmpdir=DIR names a folder where it may write and run its"
            + " library",
        error.getCause() == null ? error : error.getCause());
  }
}
