package omp.internal.debug;

import omp.debug.Snapshot;
import omp.internal.team.Pool;

/** {@code KMP_HANDLE_SIGNALS}: a shutdown during a region prints a snapshot and cancels it. */
public final class ShutdownWatch extends Thread {
  private ShutdownWatch() {
    super(null, null, "omp-shutdown", 0, false);
    setContextClassLoader(ShutdownWatch.class.getClassLoader());
  }

  public static void install() {
    try {
      Runtime.getRuntime().addShutdownHook(new ShutdownWatch());
    } catch (IllegalStateException alreadyExiting) {
      // The first construct runs in a shutdown hook, which is meant to finish.
      return;
    }
  }

  @Override
  public void run() {
    try {
      Snapshot snapshot = Snapshots.take();
      if (!snapshot.teams().isEmpty()) {
        System.err.print(
            "OMP: The JVM is shutting down during a region, which is cancelled."
                + System.lineSeparator()
                + snapshot.toText());
      }
    } finally {
      Pool.cancelAll();
    }
  }
}
