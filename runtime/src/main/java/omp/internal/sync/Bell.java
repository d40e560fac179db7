package omp.internal.sync;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Where one thread at a time says that it is about to sleep. Nobody writes here while threads only
 * spin, so ringing then costs one load that hits the cache.
 */
public class Bell extends Padded {
  private static final VarHandle SLEEPER =
      Handles.field(MethodHandles.lookup(), "sleeper", Waiter.class);

  /** Set by the waiter; cleared by whoever wakes it, or by the waiter when its sleep times out. */
  volatile @Nullable Waiter sleeper;

  private Bell() {}

  public static Bell create() {
    return new Tail();
  }

  public final boolean hasSleeper() {
    return sleeper != null;
  }

  /** Wakes the sleeper, if any. Call it after the store that the sleeper waits for. */
  public final void ring() {
    if (sleeper != null) {
      wake();
    }
  }

  @OutOfLine
  private void wake() {
    Waiter waiter = (Waiter) SLEEPER.getAndSet(this, (Waiter) null);
    if (waiter != null) {
      LockSupport.unpark(waiter.get());
    }
  }

  @SuppressWarnings("unused")
  private static final class Tail extends Bell {
    private long q0, q1, q2, q3, q4, q5, q6, q7;
  }
}
