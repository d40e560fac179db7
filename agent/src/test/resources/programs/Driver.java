import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;

/** Runs each named case on a thread of its own, and prints its count of threads and its result. */
public class Driver {
  private static final Set<Thread> THREADS = ConcurrentHashMap.newKeySet();

  /**
   * Holds the first caller until a second thread comes, so that the count does not depend on
   * timing. A case whose first caller is alone would pass only by luck, and so it always fails.
   */
  static void seen() {
    if (!THREADS.add(Thread.currentThread()) || omp.Omp.getMaxThreads() == 1) {
      return;
    }
    for (int waits = 0; THREADS.size() < 2; waits++) {
      if (waits == 50_000) {
        throw new AssertionError("no second thread came while the first waited in seen()");
      }
      LockSupport.parkNanos(200_000);
    }
  }

  public static void main(String[] names) throws Exception {
    for (String name : names) {
      THREADS.clear();
      System.err.println("@" + name);
      String result = resultOf(name).replace('\n', ' ');
      System.out.println("@" + name + "\t" + THREADS.size() + "\t" + result);
    }
    Runtime.getRuntime().halt(0);
  }

  private static String resultOf(String name) throws Exception {
    var task = new FutureTask<>(() -> call(name));
    var caller = new Thread(null, task, name, 64 << 20);
    caller.start();
    // In steps, so that a pause of the whole machine counts for little.
    for (int step = 0; step < 300 && caller.isAlive(); step++) {
      caller.join(100);
    }
    return task.isDone() ? task.get() : "!hung at " + Arrays.toString(caller.getStackTrace());
  }

  private static String call(String name) throws ReflectiveOperationException {
    try {
      return String.valueOf(Class.forName(name).getMethod("run").invoke(null));
    } catch (InvocationTargetException e) {
      return "!threw " + e.getCause() + " at " + Arrays.toString(e.getCause().getStackTrace());
    } catch (LinkageError e) {
      return "!threw " + e + ", caused by " + e.getCause();
    }
  }
}
