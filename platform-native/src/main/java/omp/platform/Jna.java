package omp.platform;

import com.sun.jna.Native;
import java.util.logging.Filter;
import java.util.logging.Logger;
import omp.internal.spi.PlatformException;

/** Loads JNA for a binding, and explains why it could not. */
public final class Jna {
  private Jna() {}

  /** Loads JNA's library. JNA's own report of a failure is dropped, since ours follows it. */
  public static synchronized void load() {
    Logger logger = Logger.getLogger("com.sun.jna.Native");
    Filter applications = logger.getFilter();
    logger.setFilter(message -> false);
    try {
      Native.setLastError(0);
    } finally {
      logger.setFilter(applications);
    }
  }

  /** Explains an error from the first use of a binding, or from any use after that one failed. */
  public static PlatformException unavailable(LinkageError error) {
    return new PlatformException(
        "JNA cannot be loaded; -Djna.tmpdir=DIR names a folder where it may write and run its"
            + " library",
        error.getCause() == null ? error : error.getCause());
  }
}
