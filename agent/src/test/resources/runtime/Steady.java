import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import omp.Omp;

/** What happens to regions that have run many times. */
@SuppressWarnings("deprecation") // threadId() needs Java 19.
public class Steady {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final double[] DATA = new double[4096];

  /** Gives, for each kind of region, the fewest bytes that a whole team allocates in a batch of 1,000. */
  static List<Long> allocation() {
    List<Long> least = new ArrayList<>();
    for (Runnable region : List.<Runnable>of(() -> loop(DATA), () -> dynamicLoop(DATA), () -> block(DATA), () -> calling(DATA))) {
      long[] team = Probe.team(Omp.getMaxThreads()).stream().mapToLong(Thread::getId).toArray();
      long bytes = Long.MAX_VALUE;
      for (int batch = 0; batch < 100 && bytes > 0; batch++) bytes = Math.min(bytes, Math.abs(allocatedBy(team, region)));
      least.add(bytes);
    }
    return least;
  }

  /** Reading the counters allocates, by the same amount each time. */
  private static long allocatedBy(long[] team, Runnable region) {
    long[] first = THREADS.getThreadAllocatedBytes(team), before = THREADS.getThreadAllocatedBytes(team);
    for (int i = 0; i < 1000; i++) region.run();
    long[] after = THREADS.getThreadAllocatedBytes(team);
    return LongStream.of(after).sum() - 2 * LongStream.of(before).sum() + LongStream.of(first).sum();
  }

  private static double loop(double[] data) {
    double sum = 0;
    //#omp parallel for
    for (int i = 0; i < data.length; i++) sum += data[i];
    return sum;
  }

  private static double dynamicLoop(double[] data) {
    double most = 0;
    //#omp parallel for schedule(dynamic, 64) reduction(max:most)
    for (int i = 0; i < data.length; i++) most = Math.max(most, data[i]);
    return most;
  }

  private static double block(double[] data) {
    double sum = 0;
    int count = 0;
    //#omp parallel
    {
      //#omp for reduction(+:sum) schedule(guided)
      for (int i = 0; i < data.length; i++) sum += data[i];
      //#omp single
      count++;
      //#omp critical
      count++;
      //#omp barrier
      //#omp atomic
      count++;
    }
    return sum + count;
  }

  /** This body might wait for a static initialiser, so each fork must rule that out. */
  private static double calling(double[] data) {
    double sum = 0;
    //#omp parallel for
    for (int i = 0; i < data.length; i++) sum += Other.half(data[i]);
    return sum;
  }

  static class Other {
    static double half(double x) {
      return x / 2;
    }
  }

  /** Counts the threads of a loop that was always short, and has now turned long. */
  static int turnsLong() throws InterruptedException {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    for (int round = 0; round < 20_000; round++) Probe.check(sleepy(null) == 64 * 63 / 2, "wrong sum");
    Probe.await(() -> Probe.threadsNamed("omp-worker").stream().allMatch(Probe::isAsleep));
    Probe.check(sleepy(threads) == 64 * 63 / 2, "wrong sum");
    return threads.size();
  }

  private static int sleepy(Set<Thread> threads) throws InterruptedException {
    int sum = 0;
    //#omp parallel for num_threads(2)
    for (int i = 0; i < 64; i++) {
      sum += i;
      if (threads != null) {
        threads.add(Thread.currentThread());
        Thread.sleep(threads.size() == 1 ? 100 : 0);
      }
    }
    return sum;
  }

  /** A class that was loaded long ago is initialised just after a region that it uses has run. */
  static int initialiser() throws ClassNotFoundException {
    Class.forName("Steady$Late", false, Steady.class.getClassLoader());
    Runnable nothing = () -> {};
    late = () -> Late.touch();
    for (int round = 0; round < 20_000; round++) everyThreadRuns(nothing);
    return Late.TEAM;
  }

  private static Runnable late;

  private static int everyThreadRuns(Runnable action) {
    int team = 0;
    //#omp parallel num_threads(2)
    {
      action.run();
      team++;
    }
    return team;
  }

  static class Late {
    static final int TEAM = everyThreadRuns(late);

    static void touch() {}
  }
}
