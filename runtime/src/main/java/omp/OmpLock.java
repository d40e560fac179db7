package omp;

import omp.internal.lock.ThreadLock;

/**
 * OpenMP's simple lock. Locking it twice throws rather than hangs, and so does unlocking it on
 * another thread. A thread that waits for it gives up when its region fails.
 */
public final class OmpLock extends ThreadLock {
  /** Makes a free lock. */
  public OmpLock() {
    super(false);
  }
}
