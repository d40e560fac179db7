import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import omp.Omp;
import omp.OmpEvent;
import omp.OmpLock;
import omp.OmpNestLock;
import omp.debug.Snapshot;

/** Hangs in the way that the first argument names, then has itself inspected and exits. */
public class Hangs {
  static final Object MONITOR = new Object();
  static final CountDownLatch NEVER = new CountDownLatch(1);

  /** The arguments: a method, the jar, a phrase that the snapshot will come to hold, and options. */
  public static void main(String[] arguments) throws Exception {
    new Thread(() -> inspect(arguments)).start();
    Hangs.class.getDeclaredMethod(arguments[0]).invoke(null);
  }

  static void inspect(String[] arguments) {
    try {
      Snapshot last = null;
      for (int tries = 0; tries < 300; tries++) {
        Thread.sleep(100);
        Snapshot next = Omp.snapshot();
        if (next.equals(last) && next.toText().contains(arguments[2])) break;
        last = next;
      }
      String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
      var command = new ArrayList<>(List.of(java, "-jar", arguments[1], "inspect", "" + ProcessHandle.current().pid()));
      command.addAll(List.of(arguments).subList(3, arguments.length));
      // A sleeping thread wakes now and then, so one snapshot may catch it on the move.
      for (int tries = 1; ; tries++) {
        Process inspect = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        String out = new String(inspect.getInputStream().readAllBytes());
        if (inspect.waitFor() != 0 || out.toLowerCase(Locale.ROOT).contains(arguments[2]) || tries == 3) {
          System.out.print(out);
          System.exit(inspect.exitValue());
        }
      }
    } catch (Exception e) {
      e.printStackTrace();
      System.exit(3);
    }
  }

  static void cycle() {
    var first = new OmpLock();
    var second = new OmpNestLock();
    //#omp parallel num_threads(2)
    if (Omp.getThreadNum() == 0) {
      first.lock();
      Omp.barrier();
      second.lock(); // wants second
    } else {
      second.lock();
      second.lock();
      Omp.barrier();
      first.lock(); // wants first
    }
  }

  static void criticals() throws InterruptedException {
    var both = new CountDownLatch(2);
    //#omp parallel num_threads(2)
    if (Omp.getThreadNum() == 0) {
      //#omp critical(table)
      {
        both.countDown();
        both.await();
        synchronized (MONITOR) { Thread.yield(); }
      }
    } else {
      synchronized (MONITOR) {
        both.countDown();
        both.await();
        //#omp critical(table)
        Thread.yield();
      }
    }
  }

  static void barrier() throws InterruptedException {
    //#omp parallel num_threads(3)
    {
      if (Omp.getThreadNum() == 2) NEVER.await(); // straggler
      //#omp barrier // barrier
    }
  }

  static void monitor() {
    synchronized (MONITOR) {
      region(); // holds
    }
  }

  static void region() {
    //#omp parallel num_threads(2)
    if (Omp.getThreadNum() == 1) touch();
  }

  static void touch() {
    synchronized (MONITOR) { Thread.yield(); } // blocked
  }

  static void tasks() throws InterruptedException {
    int[] cell = new int[1];
    var event = new OmpEvent();
    //#omp parallel num_threads(2)
    if (Omp.getThreadNum() == 0) {
      //#omp task depend(out: cell[0]) detach(event) // producer
      cell[0] = 1;
      //#omp task depend(in: cell[0]) // consumer
      Thread.yield();
      //#omp task // queued
      Thread.yield();
      NEVER.await();
    } else {
      NEVER.await();
    }
  }

  static void event() {
    var event = new OmpEvent();
    //#omp parallel num_threads(2)
    //#omp single
    {
      //#omp task detach(event) // detached
      Thread.yield();
    }
  }

  static void abandoned() {
    var lock = new OmpLock();
    //#omp parallel num_threads(2)
    if (Omp.getThreadNum() == 1) lock.lock();
    lock.lock(); // wants abandoned
  }
}
