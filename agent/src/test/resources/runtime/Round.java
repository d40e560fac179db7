import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** One trial of a stress test. Its seed decides the sizes, who is late where, and who throws. */
final class Round {
  /** Counts the steps that workers took, and those that came after their region had ended. */
  static final LongAdder BY_WORKERS = new LongAdder(), STRAGGLERS = new LongAdder();

  static final class Injected extends RuntimeException {
    Injected() {
      super(null, null, false, false);
    }
  }

  final SplittableRandom random;
  final int size;
  final Injected failure = new Injected();
  volatile boolean thrown, over;
  private final Thread caller = Thread.currentThread();
  private final long salt;
  /** One step in so many is late, or throws. */
  private final int lateness, frailty;

  Round(long seed, int size) {
    random = new SplittableRandom(seed);
    this.size = size;
    salt = random.nextLong();
    lateness = 4 << 2 * random.nextInt(6);
    frailty = random.nextInt(6) == 0 ? 50 * size : Integer.MAX_VALUE;
  }

  /** A point in a region. The delays straddle a waiter's moves from spinning to yielding to sleep. */
  void step(int where, int who) {
    if (over) STRAGGLERS.increment();
    if (Thread.currentThread() != caller) BY_WORKERS.increment();
    long dice = (salt + where * 1_000_003L + who) * 0x9E3779B97F4A7C15L;
    dice = (dice ^ dice >>> 32) * 0xBF58476D1CE4E5B9L >>> 16;
    if (dice % frailty == 1) {
      thrown = true;
      throw failure;
    }
    if (dice % lateness == 0) delay((int) (dice >>> 20));
  }

  static void delay(int dice) {
    int length = dice >>> 8;
    if (dice % 256 == 0) LockSupport.parkNanos(800_000 + length % 400_000);
    else if (dice % 32 == 0) LockSupport.parkNanos(1);
    else if (dice % 32 == 1) Thread.yield();
    else spin(length % (dice % 4 == 0 ? 15_000 : 1_500));
  }

  static void spin(long nanos) {
    for (long end = System.nanoTime() + nanos; System.nanoTime() < end; ) Thread.onSpinWait();
  }

  /** A number of iterations, which is often below the team's size. */
  int trips() {
    return random.nextInt(random.nextBoolean() ? 2 * size : 200 + size);
  }

  static void checkEachOnce(AtomicIntegerArray visits) {
    for (int i = 0; i < visits.length(); i++) Probe.check(visits.get(i) == 1, "work was lost or repeated");
  }
}
