import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Prints what {@code Class method [number...]} returns, and holds what the probes share. */
public class Probe {
  public static void main(String[] args) throws Exception {
    Object[] numbers = Arrays.stream(args).skip(2).map(Integer::valueOf).toArray();
    Class<?>[] types = new Class<?>[numbers.length];
    Arrays.fill(types, int.class);
    Method probe = Class.forName(args[0]).getDeclaredMethod(args[1], types);
    System.out.println(probe.invoke(null, numbers));
  }

  /** Runs a region that asks for this size, and returns its threads in order. */
  static List<Thread> team(int size) {
    Thread[] threads = new Thread[size];
    //#omp parallel num_threads(size)
    threads[omp.Omp.getThreadNum()] = Thread.currentThread();
    return Arrays.stream(threads).filter(thread -> thread != null).toList();
  }

  static int defaultTeam() {
    int size = 0;
    //#omp parallel
    size++;
    return size;
  }

  static List<Thread> threadsNamed(String prefix) {
    return Thread.getAllStackTraces().keySet().stream().filter(t -> t.getName().startsWith(prefix)).toList();
  }

  static int workers() {
    return threadsNamed("omp-worker").size();
  }

  static boolean isAsleep(Thread thread) {
    return thread.getState() == Thread.State.TIMED_WAITING;
  }

  /** The test's time-out ends a wait for something that never happens. */
  static void await(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) LockSupport.parkNanos(1_000_000);
  }

  static <T> FutureTask<T> start(Callable<T> action) {
    var task = new FutureTask<>(action);
    var thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  static void check(boolean condition, String fault) {
    if (!condition) throw new AssertionError(fault);
  }
}
