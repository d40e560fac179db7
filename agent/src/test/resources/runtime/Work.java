import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import omp.Omp;
import omp.Schedule;

/** How work is dealt out, and how its results come together. */
public class Work {
  //#omp declare reduction(bracket : String : Work.bracket(omp_out, omp_in)) initializer(omp_priv = "")

  /** Gives the thread of each of ten iterations on four threads. */
  static String owners() {
    char[] owners = new char[10];
    //#omp parallel for num_threads(4) schedule(runtime)
    for (int i = 0; i < 10; i++) owners[i] = (char) ('0' + Omp.getThreadNum());
    return new String(owners);
  }

  static String setSchedule() {
    Omp.setSchedule(Schedule.Kind.STATIC, 2);
    return Omp.getSchedule().kind() + " " + owners();
  }

  /** Gives the length of the chunk, out of 103 iterations, that holds one of two threads up at this iteration. */
  static int chunkAt(int start) throws InterruptedException {
    var otherHasFinished = new CountDownLatch(1);
    int length = 0;
    //#omp parallel num_threads(2)
    {
      int[] sinceStart = {0};
      //#omp for schedule(runtime) nowait
      for (int i = 0; i < 103; i++) {
        if (i == start) otherHasFinished.await();
        if (i == start || sinceStart[0] > 0) Arrays.fill(sinceStart, sinceStart[0] + 1);
      }
      if (sinceStart[0] > 0) length = sinceStart[0];
      otherHasFinished.countDown();
    }
    return length;
  }

  /** Counts the nowait loops that thread 0 finishes while thread 1 has entered none. */
  static int runAhead() {
    Thread first = Thread.currentThread();
    var finished = new AtomicInteger();
    int ahead = 0, sum = 0;
    //#omp parallel num_threads(2) reduction(+:sum)
    {
      if (Omp.getThreadNum() == 1) {
        Probe.await(() -> Probe.isAsleep(first));
        ahead = finished.get();
      }
      for (int loop = 0; loop < 50; loop++) {
        //#omp for schedule(dynamic) nowait
        for (int i = 0; i < 10; i++) sum += i;
        finished.incrementAndGet();
      }
    }
    Probe.check(sum == 50 * 45, "wrong sum");
    return ahead;
  }

  /** Shows the tree in which the results of ten threads combine. */
  static String association() {
    String tree = "";
    //#omp parallel num_threads(10) reduction(bracket:tree)
    tree = String.valueOf(Omp.getThreadNum());
    return tree;
  }

  static String bracket(String left, String right) {
    return left.isEmpty() ? right : "(" + left + right + ")";
  }

  static String bitsAcrossTeams() {
    Set<Double> sums = new HashSet<>();
    for (int size = 1; size <= 7; size++) {
      double sum = 0;
      //#omp parallel for num_threads(size) schedule(static) reduction(+:sum)
      for (int i = 1; i < 100_000; i++) sum += 1.0 / i;
      sums.add(sum);
    }
    return sums.size() == 1 ? "same" : "different";
  }

  /** Gives the order in which one thread runs tasks that the other made with priorities 1 to 3. */
  static List<Integer> priorities() throws InterruptedException {
    List<Integer> order = new ArrayList<>();
    var made = new CountDownLatch(1);
    var done = new CountDownLatch(3);
    //#omp parallel num_threads(2)
    {
      if (Omp.getThreadNum() == 0) {
        for (int priority = 1; priority <= 3; priority++) {
          //#omp task priority(priority)
          {
            order.add(priority);
            done.countDown();
          }
        }
        made.countDown();
        done.await();
      } else {
        made.await();
      }
    }
    return order;
  }

  static String displayEnv() {
    Omp.displayEnv(false);
    return "shown";
  }

  static boolean clocks() {
    double wall = Omp.getWtime(), cpu = Omp.getProcessCpuTime();
    while (Omp.getProcessCpuTime() == cpu) Probe.team(2);
    return cpu > 0 && Omp.getProcessCpuTime() > cpu && Omp.getWtime() > wall && Omp.getWtick() > 0;
  }

  static int cutQuietly() {
    Omp.setWarningsOff();
    return Probe.team(3).size();
  }
}
