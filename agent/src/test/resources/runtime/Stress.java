import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;
import omp.Omp;
import omp.Pause;

/** Runs seeded rounds of every {@link Scenarios scenario}, with team sizes that keep changing. */
public class Stress {
  private static final long SEED = Long.getLong("seed", 1);
  private static final long MILLIS = Long.getLong("millis");
  private static final int STALL_SECONDS = 60;
  private static final LongAdder ROUNDS = new LongAdder(), FAILURES = new LongAdder();

  interface Scenario {
    void run(Round round) throws InterruptedException;
  }

  private static final List<Scenario> ALL =
      List.of(Scenarios::forks, Scenarios::barriers, Scenarios::nowaitLoops, Scenarios::collisions, Scenarios::combinedLoops,
          Scenarios::turns, Scenarios::tasks, Scenarios::dependences, Scenarios::locks, Scenarios::nested);

  static String run(int callers, int leastSize, int mostSize) throws Exception {
    long end = System.nanoTime() + MILLIS * 1_000_000;
    List<FutureTask<Void>> running = new ArrayList<>();
    for (int caller = 0; caller < callers; caller++) {
      var random = new SplittableRandom(SEED * 1000 + caller);
      running.add(Probe.start(() -> call(random, leastSize, mostSize, end)));
    }
    for (var caller : running) await(caller);
    Probe.check(Round.STRAGGLERS.sum() == 0, "work went on after its region");
    Probe.check(Round.BY_WORKERS.sum() > 0, "no worker took part");
    return "passed " + ROUNDS + " rounds, " + FAILURES + " of them with exceptions";
  }

  /** However slow the machine, each scenario runs twice. */
  private static Void call(SplittableRandom random, int leastSize, int mostSize, long end) {
    int size = mostSize;
    for (int pass = 0; pass < 2 || System.nanoTime() < end; pass++) {
      for (Scenario scenario : ALL) {
        for (int repeats = random.nextInt(1, 2 + 64 / mostSize); repeats > 0; repeats--) {
          if (random.nextInt(8) == 0) size = random.nextInt(leastSize, mostSize + 1);
          if (random.nextInt(4) == 0) Round.delay(random.nextInt(Integer.MAX_VALUE));
          if (random.nextInt(2000) == 0) Omp.pauseResource(random.nextBoolean() ? Pause.HARD : Pause.SOFT);
          play(scenario, random.nextLong(), size);
        }
      }
    }
    return null;
  }

  private static void play(Scenario scenario, long seed, int size) {
    var round = new Round(seed, size);
    try {
      scenario.run(round);
      Probe.check(!round.thrown, "an exception was lost");
    } catch (Throwable thrown) {
      if (thrown != round.failure) throw new AssertionError("round " + seed + " on " + size + " threads", thrown);
      FAILURES.increment();
    }
    round.over = true;
    ROUNDS.increment();
  }

  private static void await(FutureTask<Void> caller) throws Exception {
    for (long before = -1; before != ROUNDS.sum(); ) {
      before = ROUNDS.sum();
      try {
        caller.get(STALL_SECONDS, TimeUnit.SECONDS);
        return;
      } catch (TimeoutException stillRunning) {
        // Only a whole period with no progress is a hang.
      }
    }
    Thread.getAllStackTraces().forEach((thread, stack) -> System.err.println(thread + " " + List.of(stack)));
    throw new AssertionError("hung");
  }
}
