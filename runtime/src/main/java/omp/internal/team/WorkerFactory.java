package omp.internal.team;

import java.security.PrivilegedAction;
import omp.internal.config.Settings;
import omp.internal.spi.Log;
import org.jspecify.annotations.Nullable;

/** Starts workers that inherit nothing from the caller who happens to need them first. */
public final class WorkerFactory implements PrivilegedAction<Worker> {
  /** From this release on, a new thread no longer captures its creator's access context. */
  private static final int FIRST_WITHOUT_ACCESS_CONTEXT = 24;

  private static final long RETRY_NANOS = 1_000_000_000;

  private static volatile long stackBytes = Settings.STACK_BYTES;

  // Guarded by the pool's lock.
  private static int started;
  private static long nextAttempt = System.nanoTime();

  private WorkerFactory() {}

  /** Returns the stack size of the workers that start from now on. */
  public static long stackBytes() {
    return stackBytes;
  }

  public static void setStackBytes(long bytes) {
    stackBytes = bytes;
  }

  /** Returns null if the system has no room for another thread. */
  @SuppressWarnings("removal")
  static @Nullable Worker start() {
    if (System.nanoTime() - nextAttempt < 0) {
      return null;
    }
    try {
      // The access context would hold the class loader of every class on the caller's stack.
      Worker worker =
          Runtime.version().feature() < FIRST_WITHOUT_ACCESS_CONTEXT
              ? java.security.AccessController.doPrivileged(new WorkerFactory())
              : new WorkerFactory().run();
      worker.start();
      started++;
      return worker;
    } catch (OutOfMemoryError e) {
      nextAttempt = System.nanoTime() + RETRY_NANOS;
      Log.warnOnce(
          "thread-start",
          "cannot start another thread ("
              + e.getMessage()
              + "), so teams are smaller; lower OMP_STACKSIZE or the number of threads");
      return null;
    }
  }

  @Override
  public Worker run() {
    ThreadGroup top = Thread.currentThread().getThreadGroup();
    while (top.getParent() != null) {
      top = top.getParent();
    }
    return new Worker(top, started + 1, stackBytes);
  }
}
