import java.util.ArrayList;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import omp.Omp;

/** Hundreds of requests run regions at once, and then stay alive but idle. */
public class Callers {
  static final int CALLERS = 300;
  static final Set<Thread> WORKERS = ConcurrentHashMap.newKeySet();

  public static void main(String[] args) throws Exception {
    ExecutorService server =
        (ExecutorService) Executors.class.getMethod(args[0]).invoke(null);
    var start = new CountDownLatch(CALLERS);
    var served = new CountDownLatch(CALLERS);
    var leave = new CountDownLatch(1);
    var requests = new ArrayList<Future<Boolean>>();
    for (int caller = 0; caller < CALLERS; caller++) {
      int id = caller;
      requests.add(server.submit(() -> {
        start.countDown();
        start.await();
        boolean right = true;
        try {
          for (int round = 0; round < 30; round++) right &= serve(id + round);
        } finally {
          served.countDown();
        }
        leave.await();
        return right;
      }));
    }
    served.await();
    int team = 0;
    //#omp parallel
    team++;
    leave.countDown();
    int right = 0;
    for (var request : requests) if (request.get()) right++;
    server.shutdown();
    System.out.println(right + " right, then a team of " + team);
    System.out.println(WORKERS.size());
  }

  static boolean serve(int n) throws InterruptedException {
    Thread caller = Thread.currentThread();
    long sum = 0, tasks = 0;
    //#omp parallel
    {
      if (Thread.currentThread() != caller) WORKERS.add(Thread.currentThread());
      // A virtual caller may wake on another carrier, and must still be thread 0.
      if (n % 10 == 0) Thread.sleep(1);
      if (Thread.currentThread() == caller && Omp.getThreadNum() != 0) throw new AssertionError();
      //#omp for schedule(dynamic, 8)
      for (int i = 0; i < n; i++) sum += i;
      //#omp single
      //#omp taskloop
      for (int i = 0; i < n; i++) tasks += i;
    }
    long more = 0;
    //#omp parallel for
    for (int i = 0; i < n; i++) more += Long.valueOf(i);
    return sum == n * (n - 1L) / 2 && tasks == sum && more == sum;
  }
}
