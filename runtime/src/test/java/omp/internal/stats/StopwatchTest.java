package omp.internal.stats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class StopwatchTest {
  private static final List<Timer> DRAWN =
      List.of(Timer.OMP_parallel, Timer.OMP_teams, Timer.OMP_plain_barrier, Timer.OMP_idle);

  private static ThreadProfile profileAt(Stopwatch watch, long now) {
    Stopwatch copy = watch.copy();
    copy.tick(now);
    List<Span> cut = copy.stopAll();
    return new ThreadProfile(0, "main", copy.tally(), new Timeline(copy.events(), cut));
  }

  /** Starts, stops and swaps at random, and returns the innermost timer of each nanosecond. */
  private static Timer[] wander(Stopwatch watch, SplittableRandom random, int nanos) {
    var innermost = new Timer[nanos];
    for (int now = 0; now < nanos; now++) {
      watch.tick(now);
      for (int steps = random.nextInt(3); steps > 0; steps--) {
        Timer timer = DRAWN.get(random.nextInt(DRAWN.size()));
        switch (random.nextInt(3)) {
          case 0 -> watch.start(timer, null);
          case 1 -> watch.stop();
          default -> watch.swap(timer, null);
        }
      }
      innermost[now] = watch.top().timer;
      if (random.nextInt(50) == 0) {
        profileAt(watch, now); // A report in mid-run must change nothing.
      }
    }
    return innermost;
  }

  @Test
  void everyInstantBelongsToTheInnermostTimerAlone() {
    var random = new SplittableRandom(2);
    for (int trial = 0; trial < 100; trial++) {
      var watch = new Stopwatch(new Epoch(0, 10_000), Timer.OMP_serial, 0);
      Timer[] innermost = wander(watch, random, 400);
      ThreadProfile profile = profileAt(watch, 400);

      for (Timer timer : DRAWN) {
        double expected = (double) Arrays.stream(innermost).filter(timer::equals).count();
        assertEquals(expected, profile.tally().samples(timer).total());
      }
      assertEquals(400, profile.tally().samples(Timer.OMP_worker_thread_life).total());
      var painted = new Timer[400];
      profile
          .timeline()
          .flattenBackwards(
              span -> true,
              piece ->
                  Arrays.fill(painted, (int) piece.start(), (int) piece.stop(), piece.timer()));
      assertArrayEquals(innermost, painted);
    }
  }

  @Test
  void aResetCutsTheTimersThatAreRunning() {
    var watch = new Stopwatch(new Epoch(0, 0), Timer.OMP_serial, 0);
    watch.tick(100);
    watch.start(Timer.OMP_parallel, null);
    watch.tally().count(Counter.OMP_PARALLEL);
    watch.enter(new Epoch(150, 0));
    watch.tick(180);
    watch.stop();

    Tally tally = profileAt(watch, 200).tally();
    assertEquals(30, tally.samples(Timer.OMP_parallel).total());
    assertEquals(20, tally.samples(Timer.OMP_serial).total());
    assertEquals(50, tally.samples(Timer.OMP_worker_thread_life).total());
    assertEquals(0, tally.counters[Counter.OMP_PARALLEL.ordinal()]);
  }

  @Test
  void aFullBufferEndsTheTimelineButNotTheFigures() {
    var watch = new Stopwatch(new Epoch(0, 100), Timer.OMP_serial, 0);
    for (int region = 0; region < 1000; region++) {
      watch.start(Timer.OMP_parallel, null);
      watch.tick(10L * (region + 1));
      watch.stop();
    }
    ThreadProfile profile = profileAt(watch, 20_000);
    assertEquals(1000, profile.tally().samples(Timer.OMP_parallel).count());
    assertEquals(900, profile.timeline().dropped);
    var stops = new ArrayList<Long>();
    profile.timeline().forEach(span -> stops.add(span.stop()));
    assertTrue(stops.stream().allMatch(stop -> stop <= 1000), "no span claims the unknown time");
  }

  @Test
  void deadThreadsAreFoldedWithoutLosingTheirCounts() {
    var meters = new Meters(0);
    for (int id = 0; id < 1000; id++) {
      ThreadMeter meter = meters.add(id, Thread.currentThread(), Timer.OMP_serial);
      meter.watch.tally().count(Counter.OMP_PARALLEL);
      meters.end(meter);
    }
    Profile profile = meters.profile();
    assertEquals(Meters.ENDED_THREADS_KEPT, profile.threads().size());
    assertEquals(1000, profile.aggregate().counters[Counter.OMP_PARALLEL.ordinal()].total());
  }
}
