import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import omp.Library;
import omp.Omp;
import omp.OmpLock;
import omp.Pause;

/** How threads wait. A busy machine can make a spin look longer, but never shorter. */
public class Waiting {
  static final int SPIN_MILLIS = 190;

  /** Gives the mode, the block time, and what an idle worker does in its first 190 ms. */
  static String idle() {
    boolean spins = Omp.getBlocktime() > SPIN_MILLIS;
    boolean slept = false;
    for (int round = 0; round < (spins ? 1 : 20) && !slept; round++) {
      long end = System.nanoTime() + SPIN_MILLIS * 1_000_000L;
      Thread worker = Probe.team(2).get(1);
      Probe.await(() -> Probe.isAsleep(worker) || System.nanoTime() > end);
      slept = Probe.isAsleep(worker) && System.nanoTime() < end;
      if (Omp.getBlocktime() != Integer.MAX_VALUE) Probe.await(() -> Probe.isAsleep(worker));
    }
    return Omp.getLibrary() + " " + Omp.getBlocktime() + (slept ? " sleeps" : " spins");
  }

  static String setBlocktime(int millis) {
    Omp.setBlocktime(millis);
    return idle();
  }

  static String setLibrary() {
    Omp.setLibrary(Library.SERIAL);
    int serial = Probe.team(2).size();
    Omp.setLibrary(Library.TURNAROUND);
    return serial + " " + idle();
  }

  /** Looks at a spinning worker of a team of this size, at most so many times. */
  static boolean yields(int size, int looks) {
    Thread worker = Probe.team(size).get(1);
    for (int look = 0; look < looks; look++) {
      StackTraceElement[] stack = worker.getStackTrace();
      if (stack.length > 0 && stack[0].getMethodName().startsWith("yield")) return true;
    }
    return false;
  }

  /** Gives the workers after a soft pause, a hard one and another region, and a pause's answer inside one. */
  static String pauses() {
    List<Thread> workers = Probe.team(3).subList(1, 3);
    Probe.check(Omp.pauseResource(Pause.SOFT), "refused");
    Probe.await(() -> workers.stream().allMatch(Probe::isAsleep));
    String seen = Probe.workers() + " " + Probe.team(3).size();
    Probe.check(Omp.pauseResourceAll(Pause.HARD), "refused");
    seen += " " + Probe.workers() + " " + Probe.team(3).size();
    boolean inside = false;
    //#omp parallel num_threads(3) reduction(||:inside)
    inside = Omp.pauseResource(Pause.HARD);
    return seen + " " + inside;
  }

  /** Three threads queue for a lock in turn, and its holder asks for it again at once. */
  static List<Integer> lockOrder() throws Exception {
    var lock = new OmpLock();
    List<Integer> order = new ArrayList<>();
    List<FutureTask<Boolean>> waiters = new ArrayList<>();
    lock.lock();
    for (int number : List.of(1, 2, 3)) {
      var waiter = new AtomicReference<Thread>();
      waiters.add(Probe.start(() -> {
        waiter.set(Thread.currentThread());
        return addUnder(lock, order, number);
      }));
      Probe.await(() -> waiter.get() != null && Probe.isAsleep(waiter.get()));
    }
    lock.unlock();
    addUnder(lock, order, 0);
    for (var waiter : waiters) waiter.get();
    return order;
  }

  static boolean addUnder(OmpLock lock, List<Integer> order, int number) {
    lock.lock();
    try {
      return order.add(number);
    } finally {
      lock.unlock();
    }
  }

  /** Thread 1 holds everything up until thread 0 sleeps, in each kind of wait. */
  static String everyWaitSleeps() {
    Thread first = Thread.currentThread();
    var lock = new OmpLock();
    List<String> slept = new ArrayList<>();
    //#omp parallel num_threads(2)
    {
      boolean holds = Omp.getThreadNum() == 1;
      if (holds) holdUp(first, "barrier", slept);
      if (holds) lock.lock();
      //#omp barrier
      if (holds) holdUp(first, "lock", slept);
      else lock.lock();
      lock.unlock();
      //#omp barrier
      //#omp for ordered schedule(static, 1)
      for (int i = 0; i < 3; i++) {
        //#omp ordered
        if (i == 1) holdUp(first, "ordered", slept);
      }
      //#omp for ordered(1) schedule(static, 1)
      for (int i = 0; i < 3; i++) {
        //#omp ordered doacross(sink: i - 1)
        if (i == 1) holdUp(first, "doacross", slept);
        //#omp ordered doacross(source:)
      }
      var started = new java.util.concurrent.atomic.AtomicBoolean();
      if (!holds) {
        //#omp task
        {
          started.set(true);
          holdUp(first, "taskwait", slept);
        }
        while (!started.get()) Thread.yield();
        //#omp taskwait
      }
      //#omp barrier
      if (holds) holdUp(first, "join", slept);
    }
    return String.join(" ", slept);
  }

  static void holdUp(Thread waiter, String wait, List<String> slept) {
    // The thread may not have woken yet from the wait before.
    for (int looks = 0; looks < 10; looks++) {
      java.util.concurrent.locks.LockSupport.parkNanos(2_000_000);
      Probe.await(() -> Probe.isAsleep(waiter));
    }
    slept.add(wait);
  }
}
