import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import omp.Omp;
import omp.OmpEvent;
import omp.OmpLock;
import omp.OmpNestLock;

/** Programs for statistics and tools to watch. Each argument names one. */
public class Workloads {
  public static void main(String[] arguments) throws Exception {
    for (String name : arguments) {
      Workloads.class.getDeclaredMethod(name).invoke(null);
    }
  }

  static void loop() {
    int[] owners = new int[100];
    //#omp parallel for schedule(static) num_threads(2) // loop
    for (int i = 0; i < 100; i++) owners[i] = Omp.getThreadNum();
    System.out.println(owners[0] + " " + owners[99]);
  }

  static void reduced() {
    long sum = 0;
    //#omp parallel for reduction(+:sum) num_threads(3)
    for (int i = 0; i < 100; i++) sum += i;
    if (sum != 4950) throw new AssertionError(sum);
  }

  static void producer() throws InterruptedException {
    //#omp parallel num_threads(2)
    {
      //#omp barrier
      //#omp single // producer
      for (int i = 0; i < 40; i++) {
        //#omp task
        Thread.sleep(10);
      }
    }
  }

  static void uneven() throws InterruptedException {
    for (int round = 0; round < 3; round++) {
      var lightHalf = new java.util.concurrent.CountDownLatch(10);
      //#omp parallel for schedule(static) num_threads(2) // uneven
      for (int i = 0; i < 20; i++) {
        if (i >= 10) lightHalf.countDown();
        else lightHalf.await();
        if (i < 10) Thread.sleep(20);
      }
    }
  }

  static void everything() {
    var lock = new OmpLock();
    var nestLock = new OmpNestLock();
    long[] cells = new long[4];
    long sum = 0;
    Omp.setNumThreads(2);
    //#omp parallel
    {
      //#omp for schedule(dynamic, 5) reduction(+:sum)
      for (int i = 0; i < 100; i++) sum += i;
      //#omp critical // critical
      cells[0]++;
      //#omp barrier
      //#omp master
      cells[1]++;
      //#omp masked filter(1)
      cells[2]++;
      lock.lock();
      lock.unlock();
      nestLock.lock();
      nestLock.lock();
      nestLock.unlock();
      nestLock.unlock();
      //#omp flush
      //#omp sections
      {
        //#omp section
        Thread.yield();
        //#omp section
        Thread.yield();
      }
      //#omp for ordered schedule(static, 1)
      for (int i = 0; i < 4; i++) {
        //#omp ordered
        cells[3]++;
      }
      //#omp single
      {
        if (lock.tryLock()) lock.unlock();
        //#omp taskgroup
        {
          for (int i = 0; i < 10; i++) {
            //#omp task
            Thread.yield();
          }
        }
        //#omp taskyield
        //#omp taskloop num_tasks(4)
        for (int i = 0; i < 8; i++) Thread.yield();
      }
    }
    //#omp teams distribute num_teams(2)
    for (int i = 0; i < 6; i++) Thread.yield();
    System.out.println(sum + " " + cells[0] + " " + cells[3]);
  }

  static void dependent() {
    int[] cell = new int[1];
    var event = new OmpEvent();
    //#omp parallel num_threads(2)
    //#omp single
    {
      //#omp task depend(out: cell[0]) detach(event)
      cell[0] = 1;
      //#omp task depend(inout: cell[0])
      cell[0] *= 7;
      event.fulfill();
      //#omp taskwait
    }
    System.out.println(cell[0]);
  }

  static void nested() {
    Omp.setMaxActiveLevels(2);
    //#omp parallel num_threads(2)
    {
      //#omp parallel num_threads(2)
      Omp.controlTool(64, 0, null);
    }
  }

  static void cancelled() {
    //#omp parallel num_threads(2)
    {
      //#omp cancel parallel
      //#omp barrier
    }
  }

  static void failing() {
    try {
      //#omp parallel num_threads(2)
      {
        //#omp for
        for (int i = 0; i < 10; i++) {
          //#omp critical
          if (i == 7) throw new IllegalStateException("seven");
        }
      }
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage());
    }
  }

  static void reset() {
    Omp.resetStats();
  }

  static void report() {
    Omp.outputStats("So far");
  }

  static void reportInside() {
    //#omp parallel num_threads(2)
    {
      Omp.resetStats();
      Omp.outputStats("Inside");
    }
  }

  static void control() {
    System.out.println(Omp.controlTool(3, 0, null));
  }

  static void many() {
    for (int round = 0; round < Integer.getInteger("rounds", 5000); round++) {
      //#omp parallel num_threads(2)
      Omp.getThreadNum();
    }
  }

  static void callers() throws InterruptedException {
    for (int caller = 0; caller < 600; caller++) {
      var thread = new Thread(() -> {
        //#omp parallel num_threads(1)
        Omp.getThreadNum();
      });
      thread.start();
      thread.join();
    }
  }

  static void oddName() {
    Thread.currentThread().setName("</script><img src=x onerror=\"document.title='hit'\">\n#proc print,=1+1 é");
  }

  static void size() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    //#omp parallel num_threads(2) // size
    threads.add(Thread.currentThread());
    System.out.println(threads.size());
  }

  static void exit() {
    //#omp parallel num_threads(2)
    if (Omp.getThreadNum() == 1) System.exit(7);
  }
}
