package omp.internal.lock;

import java.util.Date;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import omp.internal.team.ThreadContext;

/** A condition of a {@link ThreadLock}. A waiter gives up when its region fails. */
@SuppressWarnings("WaitNotInLoop") // The callers have the loops.
final class LockCondition implements Condition {
  /** Bounds the time that a waiter takes to see such a failure. */
  private static final long MOST_SLEEP_NANOS = 100_000_000;

  private final ThreadLock lock;

  /** A latch for each waiter, oldest first. Whoever removes one decides whether it is signalled. */
  private final Queue<CountDownLatch> waiters = new ConcurrentLinkedQueue<>();

  LockCondition(ThreadLock lock) {
    this.lock = lock;
  }

  @Override
  public void await() throws InterruptedException {
    boolean unused = await(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
  }

  @Override
  public void awaitUninterruptibly() {
    boolean unused = sleep(Long.MAX_VALUE, false);
  }

  @Override
  public long awaitNanos(long nanos) throws InterruptedException {
    long start = System.nanoTime();
    boolean unused = await(nanos, TimeUnit.NANOSECONDS);
    return Math.max(nanos, 0) - (System.nanoTime() - start);
  }

  @Override
  public boolean await(long time, TimeUnit unit) throws InterruptedException {
    boolean signalled = sleep(unit.toNanos(time), true);
    if (!signalled && Thread.interrupted()) {
      throw new InterruptedException();
    }
    return signalled;
  }

  @Override
  @SuppressWarnings("JavaUtilDate")
  public boolean awaitUntil(Date deadline) throws InterruptedException {
    return await(deadline.getTime() - System.currentTimeMillis(), TimeUnit.MILLISECONDS);
  }

  /** Returns whether it was signalled. An interrupt is kept. */
  private boolean sleep(long nanos, boolean interruptible) {
    lock.requireHeld();
    CountDownLatch signal = new CountDownLatch(1);
    waiters.add(signal);
    int holds = lock.holds();
    for (int i = 0; i < holds; i++) {
      lock.unlock();
    }
    boolean interrupted = false;
    boolean withdrew;
    long start = System.nanoTime();
    try {
      for (long left = nanos;
          left > 0 && !(interrupted && interruptible);
          left = nanos - (System.nanoTime() - start)) {
        try {
          if (signal.await(Math.min(left, MOST_SLEEP_NANOS), TimeUnit.NANOSECONDS)) {
            break;
          }
        } catch (InterruptedException e) {
          interrupted = true;
        }
        ThreadContext.current().checkFailure();
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      // This comes first, since the wait for the lock also ends if the region fails.
      withdrew = waiters.remove(signal);
      for (int i = 0; i < holds; i++) {
        lock.lock();
      }
    }
    return !withdrew;
  }

  @Override
  public void signal() {
    lock.requireHeld();
    CountDownLatch first = waiters.poll();
    if (first != null) {
      first.countDown();
    }
  }

  @Override
  public void signalAll() {
    do {
      signal();
    } while (!waiters.isEmpty());
  }
}
