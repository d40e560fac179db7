package omp;

import omp.internal.lock.ThreadLock;

/** OpenMP's nestable lock: an {@link OmpLock} that its holder may lock again. */
public final class OmpNestLock extends ThreadLock {
  /** Makes a free lock. */
  public OmpNestLock() {
    super(true);
  }

  /** Returns how many times the calling thread holds the lock. */
  public int getHoldCount() {
    return holds();
  }
}
