package omp.internal.lock;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.sync.Mutex;
import omp.internal.team.ThreadContext;
import omp.tool.MutexKind;

/** A {@link Mutex} with an owner's checks, nesting and tool events. */
public abstract class ThreadLock implements Lock {
  private final Mutex mutex;
  final boolean nests;

  /** How many times the holder has locked it again. Guarded by the mutex. */
  int extraHolds;

  protected ThreadLock(boolean nests) {
    this.nests = nests;
    mutex = new Mutex(nests ? "an OmpNestLock" : "an OmpLock", this);
    if (Hooks.ON) {
      Events.lockInit(kind(), this);
    }
  }

  @Override
  public final void lock() {
    ThreadContext thread = ThreadContext.current();
    if (!request(thread, kind())) {
      mutex.lock(thread);
      acquired(kind());
    }
  }

  @Override
  public final void lockInterruptibly() throws InterruptedException {
    boolean unused = lockWithin(Mutex.FOREVER, kind());
  }

  @Override
  public final boolean tryLock() {
    ThreadContext thread = ThreadContext.current();
    if (request(thread, testKind()) || (mutex.tryLock(thread) && acquired(testKind()))) {
      return true;
    }
    // The caller may be spinning on a lock that a failed thread will never release.
    thread.checkFailure();
    return false;
  }

  @Override
  public final boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
    return lockWithin(Math.min(unit.toNanos(time), Mutex.FOREVER - 1), testKind());
  }

  private boolean lockWithin(long nanos, MutexKind kind) throws InterruptedException {
    ThreadContext thread = ThreadContext.current();
    boolean interrupted = Thread.currentThread().isInterrupted();
    if (!interrupted
        && (request(thread, kind) || (mutex.lockWithin(thread, nanos) && acquired(kind)))) {
      return true;
    } else if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    return false;
  }

  /** Returns true if the thread holds a nestable lock already, and now once more. */
  private boolean request(ThreadContext thread, MutexKind kind) {
    if (Hooks.ON) {
      Events.mutexAcquire(kind, this, null);
    }
    if (!nests || !mutex.isHeldBy(thread)) {
      return false;
    }
    extraHolds++;
    if (Hooks.ON) {
      Events.nestLock(this, true);
    }
    return true;
  }

  private boolean acquired(MutexKind kind) {
    if (Hooks.ON) {
      Events.mutexAcquired(kind, this);
    }
    return true;
  }

  @Override
  public final void unlock() {
    requireHeld();
    if (extraHolds > 0) {
      extraHolds--;
      if (Hooks.ON) {
        Events.nestLock(this, false);
      }
      return;
    }
    mutex.unlock();
    if (Hooks.ON) {
      Events.mutexReleased(kind(), this);
    }
  }

  @Override
  public final Condition newCondition() {
    return new LockCondition(this);
  }

  protected final int holds() {
    return mutex.isHeldBy(ThreadContext.current()) ? 1 + extraHolds : 0;
  }

  final void requireHeld() {
    if (!mutex.isHeldBy(ThreadContext.current())) {
      throw new IllegalMonitorStateException(
          "this thread does not hold " + mutex + "; only the thread that locked it may use it so");
    }
  }

  private MutexKind kind() {
    return nests ? MutexKind.NEST_LOCK : MutexKind.LOCK;
  }

  private MutexKind testKind() {
    return nests ? MutexKind.TEST_NEST_LOCK : MutexKind.TEST_LOCK;
  }
}
