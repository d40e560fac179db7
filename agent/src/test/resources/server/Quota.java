import java.lang.management.ManagementFactory;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Prints the default team size, runs a team that outnumbers the CPUs, and sees it go to sleep. */
public class Quota {
  public static void main(String[] args) throws InterruptedException {
    int team = 0, rounds = 0;
    Set<Thread> workers = ConcurrentHashMap.newKeySet();
    //#omp parallel
    team++;
    //#omp parallel num_threads(16)
    for (int round = 0; round < 500; round++) {
      workers.add(Thread.currentThread());
      //#omp single
      rounds++;
    }
    workers.remove(Thread.currentThread());
    long before;
    do {
      before = cpuTime(workers);
      Thread.sleep(100);
    } while (cpuTime(workers) != before);
    System.out.println(team + " " + rounds + " " + workers.size() + " asleep");
  }

  static long cpuTime(Set<Thread> threads) {
    return threads.stream().mapToLong(t -> ManagementFactory.getThreadMXBean().getThreadCpuTime(t.getId())).sum();
  }
}
