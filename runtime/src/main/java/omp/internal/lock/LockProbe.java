package omp.internal.lock;

/** What a snapshot reads of a lock, kept apart so that it does not become a method of the API. */
public final class LockProbe {
  private LockProbe() {}

  public static boolean nests(ThreadLock lock) {
    return lock.nests;
  }

  /** Returns how many times the holder holds it. The read is racy, so it may be out of date. */
  public static int depth(ThreadLock lock) {
    return 1 + lock.extraHolds;
  }
}
