package omp.internal.sync;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.concurrent.locks.LockSupport;

/**
 * One thread's way of waiting: spin, poll with yields, announce, sleep. Every wait is the loop
 *
 * <pre>
 * for (int round = 0; !condition; ) round = waiter.pause(round, bell, limit);
 * </pre>
 *
 * and whoever makes the condition true rings the bell afterwards, with no fence in between. The
 * ring can therefore miss an announcement while the store is still in flight. The waiter covers
 * that by spinning again after it announces, and by never sleeping without a time-out.
 *
 * <p>The thread is held weakly, so that nothing in the runtime keeps a dead caller.
 */
public abstract class Waiter extends WeakReference<Thread> {
  /** Rounds below this do not even pause, since one pause is as long as a cache miss. */
  public static final int EAGER = 64;

  /** Rounds below this are a bare spin, about a microsecond in all. */
  public static final int POLLING = EAGER + 40;

  private static final int SPINS_PER_CLOCK = 16;
  private static final long FIRST_YIELD_NANOS = 4_000;
  private static final long YIELD_INTERVAL_NANOS = 20_000;

  /** From this round on the waiter has announced itself at the bell. */
  public static final int ANNOUNCED = 1 << 10;

  private static final int GRACE_SPINS = 12;

  /** Each sleep that times out adds this to the round. */
  private static final int PER_TIMEOUT = 1 << 12;

  private static final long FIRST_SLEEP_NANOS = 10_000_000;
  private static final int MOST_TIMEOUTS = 1 << 10;

  @SuppressWarnings("unused")
  private long p0, p1, p2, p3, p4, p5, p6, p7;

  /** Identifies the thread in the word of a lock. Never 0. */
  public final long id;

  // Used by the thread alone.
  private long pollingSince;
  private long nextYield;

  protected Waiter(Thread thread, ReferenceQueue<Thread> deaths, long id) {
    super(thread, deaths);
    this.id = id;
  }

  /** Throws if the region that the thread works in has failed. */
  public abstract void checkFailure();

  /** Returns how many regions enclose the thread. */
  protected abstract int regionDepth();

  /** Returns whether that thread, at that depth, cannot go on until this one's region ends. */
  protected abstract boolean isForkedBy(long threadId, int depth);

  /** Returns whether the last pause was a whole sleep with no ring. */
  public static boolean timedOut(int round) {
    return round >= PER_TIMEOUT && round % PER_TIMEOUT == 0;
  }

  /** Returns how many sleeps in a row have timed out. */
  public static int timeouts(int round) {
    return round / PER_TIMEOUT;
  }

  /** Returns whether the last pause announced the waiter at its bell. */
  public static boolean justAnnounced(int round) {
    return round % PER_TIMEOUT == ANNOUNCED;
  }

  /** Returns the round in which a waiter stops spinning and announces itself. */
  public static int skipSpinning(int round) {
    return Math.max(round, ANNOUNCED - 1);
  }

  /**
   * Waits a little, and returns the next round; 0 if the bell rang. An interrupt is kept.
   *
   * @param mostSpinNanos bounds the block time
   * @param mostSleepNanos bounds one sleep
   */
  public final int pause(int round, Bell bell, long mostSpinNanos, long mostSleepNanos) {
    if (round < POLLING && !WaitPolicy.isOversubscribed()) {
      if (round >= EAGER) {
        Thread.onSpinWait();
      }
      return round + 1;
    }
    return round < ANNOUNCED - 1
        ? poll(round, mostSpinNanos)
        : doze(round, bell, bell, mostSleepNanos);
  }

  @OutOfLine
  private int poll(int round, long mostSpinNanos) {
    boolean oversubscribed = WaitPolicy.isOversubscribed();
    if (round > POLLING && round < POLLING + SPINS_PER_CLOCK && !oversubscribed) {
      Thread.onSpinWait();
      return round + 1;
    }
    long now = System.nanoTime();
    if (round <= POLLING) {
      pollingSince = now;
      nextYield = now + FIRST_YIELD_NANOS;
    }
    if (now - pollingSince >= Math.min(mostSpinNanos, WaitPolicy.spinNanos(now))) {
      return ANNOUNCED - 1;
    }
    if (oversubscribed || now - nextYield >= 0) {
      WaitPolicy.offerProcessor(now);
      nextYield = now + YIELD_INTERVAL_NANOS;
    }
    return POLLING + 1;
  }

  /** The rounds after spinning. Thread dumps show the thread as blocked on {@code blocker}. */
  @OutOfLine
  final int doze(int round, Bell bell, Object blocker, long mostSleepNanos) {
    int timeouts = timeouts(round);
    int step = round % PER_TIMEOUT;
    if (step < ANNOUNCED) {
      bell.sleeper = this;
      return timeouts * PER_TIMEOUT + ANNOUNCED;
    }
    if (step < ANNOUNCED + GRACE_SPINS) {
      Thread.onSpinWait();
      return round + 1;
    }
    long nanos = Math.min(mostSleepNanos, FIRST_SLEEP_NANOS << Math.min(timeouts, 20));
    return sleep(bell, blocker, nanos) ? 0 : Math.min(timeouts + 1, MOST_TIMEOUTS) * PER_TIMEOUT;
  }

  /**
   * Returns whether the bell rang. The waiter stays announced after a time-out, so no ring is lost.
   * A new interrupt ends the sleep like a ring, so that interruptible waits can see it.
   */
  private boolean sleep(Bell bell, Object blocker, long nanos) {
    boolean interrupted = Thread.interrupted();
    try {
      long deadline = System.nanoTime() + nanos;
      for (long left = nanos; bell.sleeper == this; left = deadline - System.nanoTime()) {
        if (left <= 0) {
          return false;
        }
        LockSupport.parkNanos(blocker, left);
        if (Thread.currentThread().isInterrupted()) {
          bell.sleeper = null;
        }
      }
      return true;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
