package omp.internal.sync;

import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import omp.internal.config.Settings;

/**
 * The lock behind {@code critical} and the lock classes. Taking it is one compare-and-set and
 * releasing it one store. It is unfair unless KMP_LOCK_KIND asks for a queue: waiters back off, so
 * the holder keeps the cache line, and in the end they sleep.
 */
public final class Mutex {
  /** Stands for a wait with no time-out. */
  public static final long FOREVER = Long.MAX_VALUE;

  /** For the atomic blocks that were not rewritten. */
  public static final Mutex ATOMICS = new Mutex("atomic", "<atomic>");

  /** For results that go into a field or an object, which other threads may merge into too. */
  public static final Mutex REDUCTIONS = new Mutex("the lock of reductions", "<reduction>");

  private static final boolean FAIR =
      Settings.LOCK_KIND != null && !Settings.LOCK_KIND.equals("tas");
  private static final int DEPTH_BITS = 20;
  private static final int DEPTH_MASK = (1 << DEPTH_BITS) - 1;
  private static final int BACK_OFFS = 10;
  private static final long MOST_SLEEP_NANOS = 100_000_000;
  private static final ConcurrentHashMap<String, Mutex> CRITICALS = new ConcurrentHashMap<>();

  private final String description;

  /** For snapshots: the name of a critical section, or the user's lock object. */
  public final Object subject;

  /**
   * The value is 0, or the holder's id and its region depth. The tag is 1 while a release should
   * wake the first waiter; it is 0 while that one is awake, which spares the holder further wakes.
   */
  private final Line word = Line.create();

  /** Guarded by itself. */
  private final ArrayDeque<Bell> queue = new ArrayDeque<>(1);

  /** The size of the queue; written under its lock. */
  private volatile int queued;

  /** The description names the lock in messages. */
  public Mutex(String description, Object subject) {
    this.description = description;
    this.subject = subject;
  }

  /** Returns the JVM-wide lock of a critical name; the empty name is that of unnamed blocks. */
  public static Mutex critical(String name) {
    Mutex known = CRITICALS.get(name);
    if (known != null) {
      return known;
    }
    Mutex fresh = new Mutex(name.isEmpty() ? "critical" : "critical(" + name + ")", name);
    known = CRITICALS.putIfAbsent(name, fresh);
    return known != null ? known : fresh;
  }

  /** Returns the locks of all the critical names that have been linked. */
  public static List<Mutex> criticals() {
    return List.copyOf(CRITICALS.values());
  }

  /** Returns the {@link Waiter#id} of the holder, or 0. */
  public long holderId() {
    return word.value >>> DEPTH_BITS;
  }

  public boolean isHeldBy(Waiter waiter) {
    return holderId() == waiter.id;
  }

  public boolean tryLock(Waiter waiter) {
    return word.value == 0 && take(waiter);
  }

  /** Takes the lock, keeping any interrupt. */
  public void lock(Waiter waiter) {
    if ((FAIR && queued != 0) || !take(waiter)) {
      contend(waiter, FOREVER, false);
    }
  }

  /** Takes the lock, unless the time runs out or the thread is interrupted first. */
  public boolean lockWithin(Waiter waiter, long nanos) {
    return ((!FAIR || queued == 0) && take(waiter)) || contend(waiter, nanos, true);
  }

  /** Releases the lock, which the calling thread must hold. */
  public void unlock() {
    word.publish(0);
    if (word.tag != 0) {
      wakeFirst();
    }
  }

  private boolean take(Waiter waiter) {
    return word.compareAndSet(0, waiter.id << DEPTH_BITS | (waiter.regionDepth() & DEPTH_MASK));
  }

  @OutOfLine
  private boolean contend(Waiter waiter, long nanos, boolean interruptible) {
    if (nanos == FOREVER) {
      refuseDeadlock(waiter);
    }
    long start = nanos == FOREVER ? 0 : System.nanoTime();
    if (!FAIR && nanos > 0 && spin(waiter)) {
      return true;
    }
    Bell bell = Bell.create();
    enqueue(bell);
    try {
      for (int round = 0; ; ) {
        if (mayTake(bell) && (round == 0 ? spin(waiter) : tryLock(waiter))) {
          return true;
        }
        waiter.checkFailure();
        long left = nanos == FOREVER ? FOREVER : nanos - (System.nanoTime() - start);
        if (left <= 0 || (interruptible && Thread.currentThread().isInterrupted())) {
          return false;
        }
        round =
            waiter.doze(Waiter.skipSpinning(round), bell, this, Math.min(left, MOST_SLEEP_NANOS));
        if (Waiter.justAnnounced(round)) {
          word.tag = 1;
        }
      }
    } finally {
      dequeue(bell);
    }
  }

  private boolean spin(Waiter waiter) {
    int backOffs = WaitPolicy.isOversubscribed() ? 3 : BACK_OFFS;
    for (int failures = 0; failures < backOffs; failures++) {
      WaitPolicy.backOff(failures);
      if (tryLock(waiter)) {
        return true;
      }
    }
    return false;
  }

  private void refuseDeadlock(Waiter waiter) {
    long held = word.value;
    if (held >>> DEPTH_BITS == waiter.id) {
      throw new IllegalStateException(
          "this thread already holds "
              + description
              + " and would wait for itself; use an OmpNestLock, or another critical name");
    }
    if (held != 0 && waiter.isForkedBy(held >>> DEPTH_BITS, (int) held & DEPTH_MASK)) {
      throw new IllegalStateException(
          description
              + " is held by the thread that started this region, which waits for the region;"
              + " release it before the region, or use another lock inside");
    }
  }

  private boolean mayTake(Bell bell) {
    if (!FAIR) {
      return true;
    }
    synchronized (queue) {
      return queue.peekFirst() == bell;
    }
  }

  private void enqueue(Bell bell) {
    synchronized (queue) {
      queue.addLast(bell);
      queued = queue.size();
    }
  }

  /** A waiter that leaves hands on the duty to watch the lock. */
  private void dequeue(Bell bell) {
    synchronized (queue) {
      queue.remove(bell);
      queued = queue.size();
      word.tag = queue.isEmpty() ? 0 : 1;
    }
    if (word.value == 0) {
      wakeFirst();
    }
  }

  private void wakeFirst() {
    Bell first;
    synchronized (queue) {
      word.tag = 0;
      first = queue.peekFirst();
    }
    if (first != null) {
      first.ring();
    }
  }

  @Override
  public String toString() {
    return description;
  }
}
