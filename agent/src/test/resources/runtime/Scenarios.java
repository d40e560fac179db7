import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.Lock;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import omp.Omp;
import omp.OmpLock;
import omp.OmpNestLock;
import omp.Schedule;

/** What {@link Stress} runs. Data passes through plain variables, so a missing ordering is a wrong result. */
final class Scenarios {
  private static final Lock[] LOCKS = {new OmpLock(), new OmpNestLock()};
  /** Who is inside each lock, and inside the critical block. All callers share them. */
  private static final Thread[] INSIDE = new Thread[LOCKS.length + 1];

  static void forks(Round round) {
    int[] cells = new int[round.size];
    for (int region = 1; region <= 4; region++) {
      long sum = 0;
      String order = "";
      //#omp parallel num_threads(round.size) reduction(+:sum)
      {
        int me = Omp.getThreadNum();
        round.step(region, me);
        cells[(me + region) % cells.length]++;
        sum += me;
      }
      for (int cell : cells) Probe.check(cell == region, "a share was lost or repeated");
      Probe.check(sum == below(round.size), "wrong sum at the join");
      //#omp parallel num_threads(round.size) reduction(+:order)
      order += Omp.getThreadNum() + " ";
      Probe.check(order.equals(listBelow(round.size)), "wrong order at the join");
    }
  }

  static void barriers(Round round) {
    int[][] cells = new int[2][round.size];
    int phases = round.random.nextInt(1, 12), kinds = round.random.nextInt();
    int singles = 0;
    long total = 0;
    //#omp parallel num_threads(round.size) shared(singles, total)
    {
      int me = Omp.getThreadNum(), singlesMet = 0;
      long totalMet = 0;
      for (int phase = 1; phase <= phases; phase++) {
        round.step(phase, me);
        cells[phase % 2][me] = phase;
        int kind = kinds >> 2 * phase & 3;
        if (kind == 0) {
          //#omp single
          singles++;
          Probe.check(singles >= ++singlesMet, "a single block was not over");
        } else if (kind == 1) {
          //#omp for reduction(+:total)
          for (int i = 0; i < round.size; i++) total += i;
          totalMet += below(round.size);
          Probe.check(total == totalMet, "wrong sum at a barrier");
        } else {
          //#omp barrier
        }
        for (int cell : cells[phase % 2]) Probe.check(cell == phase, "a thread passed a barrier early");
      }
      Probe.check(singles == singlesMet, "a single block was repeated");
    }
  }

  static void nowaitLoops(Round round) {
    int loops = round.random.nextInt(1, 12), n = round.trips();
    var visits = new AtomicIntegerArray(3 * loops * n);
    long sum = 0;
    chooseSchedule(round);
    //#omp parallel num_threads(round.size)
    for (int loop = 0; loop < loops; loop++) {
      int first = 3 * loop * n;
      round.step(-1 - loop, Omp.getThreadNum());
      //#omp for schedule(dynamic) nowait
      for (int i = first; i < first + n; i++) visit(round, visits, i);
      //#omp for schedule(runtime) reduction(+:sum) nowait
      for (int i = 0; i < n; i++) sum += visit(round, visits, first + n + i) - first - n;
      //#omp for nowait
      for (int i = first + 2 * n; i < first + 3 * n; i++) visit(round, visits, i);
    }
    Round.checkEachOnce(visits);
    Probe.check(sum == loops * below(n), "wrong sum of nowait loops");
  }

  /** Tiny loops and tasks with no delays, so that owners and thieves reach for the same work at once. */
  static void collisions(Round round) {
    int bursts = 1 + 2000 / (round.size * round.size), n = round.random.nextInt(2, 40);
    var visits = new AtomicIntegerArray(bursts * (n + 2));
    //#omp parallel num_threads(round.size)
    {
      for (int burst = 0; burst < bursts; burst++) {
        int first = burst * n;
        //#omp for schedule(dynamic) nowait
        for (int i = first; i < first + n; i++) visits.incrementAndGet(i);
      }
      //#omp masked
      for (int i = bursts * n; i < visits.length(); i++) {
        //#omp task
        {
          // After a shorter task a thief would rest.
          Round.spin(550);
          visits.incrementAndGet(i);
        }
        Round.spin(i % 16 * 20);
        if (i % 3 != 0) {
          //#omp taskwait
        }
      }
    }
    Round.checkEachOnce(visits);
  }

  /** The runtime learns that these loops are short, and now and then they are not. */
  static void combinedLoops(Round round) {
    int n = round.trips(), last = -1;
    int slowFrom = round.random.nextInt(16) == 0 ? round.random.nextInt(n + 1) : n;
    var visits = new AtomicIntegerArray(2 * n);
    long sum = 0, plain = 0;
    String order = "";
    //#omp parallel for num_threads(round.size)
    for (int i = 0; i < n; i++) {
      if (i >= slowFrom) Round.spin(5_000);
      sum += visit(round, visits, i);
      last = i;
    }
    //#omp parallel for num_threads(round.size)
    for (int i = 0; i < n; i++) for (int j = i < slowFrom ? 0 : 5_000; j >= 0; j--) plain += j == 0 ? i : 0;
    chooseSchedule(round);
    //#omp parallel for num_threads(round.size) schedule(runtime) reduction(+:order)
    for (int i = 0; i < n; i++) order += visit(round, visits, n + i) - n + " ";
    Round.checkEachOnce(visits);
    Probe.check(sum == below(n) && plain == sum && last == n - 1, "wrong result of a loop");
    Probe.check(order.equals(listBelow(n)), "wrong order of a reduction");
  }

  static void turns(Round round) {
    int n = round.trips() / 2;
    int[] chain = new int[n + 1];
    var order = new StringBuilder();
    chooseSchedule(round);
    //#omp parallel num_threads(round.size)
    {
      //#omp for ordered schedule(runtime) nowait
      for (int i = 0; i < n; i++) {
        round.step(0, i);
        //#omp ordered
        order.append(i).append(' ');
      }
      //#omp for ordered(1) schedule(runtime)
      for (int i = 1; i <= n; i++) {
        round.step(1, i);
        //#omp ordered doacross(sink: i - 1)
        chain[i] = chain[i - 1] + 1;
        //#omp ordered doacross(source:)
      }
    }
    Probe.check(order.toString().equals(listBelow(n)) && chain[n] == n, "a turn was taken early");
  }

  /** Deques that hold a task or two make their owners and the thieves race for the last one. */
  static void tasks(Round round) {
    int n = round.trips() + 1, producer = round.random.nextInt(round.size);
    var visits = new AtomicIntegerArray(3 * n);
    //#omp parallel num_threads(round.size)
    {
      //#omp masked filter(producer)
      Probe.check(tree(round, visits, 0, n) == below(n), "a taskwait ended early");
      //#omp for nowait
      for (int i = n; i < 2 * n; i++) {
        //#omp task priority(i % 3)
        visit(round, visits, i);
      }
      if (n % 2 == 0) {
        //#omp barrier
        for (int i = 0; i < 2 * n; i++) Probe.check(visits.get(i) == 1, "a barrier left a task");
      }
      //#omp single nowait
      //#omp taskloop grainsize(3) nogroup
      for (int i = 2 * n; i < 3 * n; i++) visit(round, visits, i);
    }
    Round.checkEachOnce(visits);
  }

  private static long tree(Round round, AtomicIntegerArray visits, int from, int to) {
    if (to - from == 1) return visit(round, visits, from);
    int middle = from % 3 == 0 ? from + 1 : (from + to) / 2;
    long left = 0;
    //#omp task shared(left)
    left = tree(round, visits, from, middle);
    long right = tree(round, visits, middle, to);
    //#omp taskwait
    return left + right;
  }

  static void dependences(Round round) {
    int[] picks = round.random.ints(round.trips() + 1, 0, 5).toArray();
    long[] cells = {1, 2, 3, 4, 5}, serial = cells.clone();
    for (int i = 1; i < picks.length; i++) serial[picks[i]] += 31 * serial[picks[i - 1]] + i;
    //#omp parallel num_threads(round.size)
    //#omp single nowait
    for (int i = 1; i < picks.length; i++) {
      int from = picks[i - 1], to = picks[i];
      //#omp task depend(in: cells[from]) depend(inout: cells[to]) priority(i % 2)
      {
        round.step(0, i);
        cells[to] += 31 * cells[from] + i;
      }
    }
    Probe.check(java.util.Arrays.equals(cells, serial), "a task ran before its predecessor");
  }

  static void locks(Round round) throws InterruptedException {
    int n = round.trips(), atomics = 0;
    int[] counts = new int[INSIDE.length];
    //#omp parallel for num_threads(round.size) schedule(static, 1) shared(counts, atomics)
    for (int i = 0; i < n; i++) {
      for (int which = 0; which < LOCKS.length; which++) {
        Lock lock = LOCKS[which];
        switch ((i + n) % 5) {
          case 0 -> lock.lockInterruptibly();
          case 1 -> { if (!lock.tryLock()) lock.lock(); }
          case 2 -> { if (!lock.tryLock(i * 100L, TimeUnit.NANOSECONDS)) lock.lock(); }
          default -> lock.lock();
        }
        try {
          exclusively(round, counts, which, i);
        } finally {
          lock.unlock();
        }
      }
      //#omp critical
      exclusively(round, counts, LOCKS.length, i);
      //#omp atomic
      atomics++;
    }
    Probe.check(atomics == n && IntStream.of(counts).allMatch(count -> count == n), "an update was lost");
  }

  private static void exclusively(Round round, int[] counts, int which, int i) {
    INSIDE[which] = Thread.currentThread();
    int before = counts[which];
    round.step(which, i);
    counts[which] = before + 1;
    Probe.check(INSIDE[which] == Thread.currentThread(), "two threads held one lock");
  }

  /** The inner teams are real only if the settings allow two levels. */
  static void nested(Round round) {
    int n = round.trips() / 4, inner = round.random.nextInt(1, 4);
    var visits = new AtomicIntegerArray(6 * n);
    //#omp parallel for num_threads(round.size) schedule(dynamic)
    for (int outer = 0; outer < n; outer++) {
      //#omp parallel num_threads(inner)
      {
        //#omp for schedule(dynamic)
        for (int i = 0; i < 5; i++) visit(round, visits, 6 * outer + i);
        //#omp single nowait
        //#omp task
        visit(round, visits, 6 * outer + 5);
      }
    }
    Round.checkEachOnce(visits);
  }

  private static void chooseSchedule(Round round) {
    Schedule.Kind[] kinds = Schedule.Kind.values();
    Omp.setSchedule(new Schedule(kinds[round.random.nextInt(kinds.length)], round.random.nextInt(4), round.random.nextBoolean()));
  }

  private static int visit(Round round, AtomicIntegerArray visits, int i) {
    round.step(0, i);
    visits.incrementAndGet(i);
    return i;
  }

  private static long below(long n) {
    return n * (n - 1) / 2;
  }

  private static String listBelow(int n) {
    return IntStream.range(0, n).mapToObj(i -> i + " ").collect(Collectors.joining());
  }
}
