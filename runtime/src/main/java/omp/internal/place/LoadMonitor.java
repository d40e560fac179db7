package omp.internal.place;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import omp.internal.spi.Log;
import omp.internal.spi.PlatformException;
import org.jspecify.annotations.Nullable;

/**
 * Samples the machine's load on a thread of its own, so that a fork only reads a field. The thread
 * starts with the first question, and ends when nobody has asked for {@link #PATIENCE} readings.
 */
final class LoadMonitor implements Runnable {
  /** The answer when there is no load, and when there is no reading. */
  static final int UNLOADED = Integer.MAX_VALUE;

  private static final int PATIENCE = 10;
  private static final long SHORTEST_INTERVAL_NANOS = 10_000_000;
  private static final long SECOND_LOOK_NANOS = 5_000_000;

  /** Takes one reading. */
  interface Gauge {
    /** Returns the CPUs less the runnable threads that are not ours, or {@link #UNLOADED}. */
    int idleCpus(int ourRunnableThreads) throws PlatformException;
  }

  private final Gauge gauge;
  private final long intervalNanos;

  /** Set by the caller that starts the thread, and cleared to end it. */
  private final AtomicReference<@Nullable Thread> sampler = new AtomicReference<>();

  // Written by the sampler; volatile.
  private volatile int idleCpus = UNLOADED;
  private volatile boolean broken;

  // Written by one caller in each interval, so forks do not fight over the line; volatile.
  private volatile boolean asked;
  private volatile WeakReference<Thread> caller = new WeakReference<>(Thread.currentThread());

  LoadMonitor(Gauge gauge, long intervalNanos) {
    this.gauge = gauge;
    this.intervalNanos = Math.max(intervalNanos, SHORTEST_INTERVAL_NANOS);
  }

  /** Returns the latest reading. */
  int idleCpus() {
    if (!asked) {
      asked = true;
      caller = new WeakReference<>(Thread.currentThread());
    }
    if (sampler.get() == null && !broken) {
      start();
    }
    return idleCpus;
  }

  void stop() {
    LockSupport.unpark(sampler.getAndSet(null));
  }

  @Override
  public void run() {
    Thread self = Thread.currentThread();
    try {
      for (int unasked = 0; unasked < PATIENCE && sampler.get() == self; ) {
        idleCpus = read();
        asked = false;
        LockSupport.parkNanos(this, intervalNanos);
        unasked = asked ? 0 : unasked + 1;
      }
    } catch (PlatformException e) {
      giveUp(e.getMessage());
    } finally {
      idleCpus = UNLOADED;
      sampler.compareAndSet(self, null);
    }
  }

  private void start() {
    Thread thread = new Thread(rootGroup(), this, "omp-load-monitor", 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    if (sampler.compareAndSet(null, thread)) {
      try {
        thread.start();
      } catch (OutOfMemoryError e) {
        giveUp("no thread can be started");
      }
    }
  }

  private void giveUp(@Nullable String reason) {
    broken = true;
    Log.warnOnce(
        "load", "The load is unknown, because " + reason + ". Teams are sized by thread_limit.");
  }

  /** A thread that runs for a moment should not shrink teams for a whole interval. */
  private int read() throws PlatformException {
    int first = gauge.idleCpus(ourRunnableThreads());
    if (first == UNLOADED) {
      return first;
    }
    LockSupport.parkNanos(this, SECOND_LOOK_NANOS);
    return Math.max(first, gauge.idleCpus(ourRunnableThreads()));
  }

  private int ourRunnableThreads() {
    ThreadGroup root = rootGroup();
    Thread[] threads = new Thread[2 * root.activeCount()];
    int count = root.enumerate(threads);
    Thread asker = caller.get();
    int ours = asker instanceof PoolThread || !isRunnable(asker) ? 0 : 1;
    for (int i = 0; i < count; i++) {
      ours += threads[i] instanceof PoolThread && isRunnable(threads[i]) ? 1 : 0;
    }
    return ours;
  }

  private static boolean isRunnable(@Nullable Thread thread) {
    return thread != null && thread.getState() == Thread.State.RUNNABLE;
  }

  private static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
