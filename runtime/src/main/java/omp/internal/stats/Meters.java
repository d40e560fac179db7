package omp.internal.stats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Every thread's meter. A server may run through millions of threads, so few are kept once dead.
 */
final class Meters {
  static final int ENDED_THREADS_KEPT = 256;

  /** Replaced under this object's monitor; read at every event. */
  private volatile Epoch epoch;

  private final Set<ThreadMeter> kept = new LinkedHashSet<>();
  private Aggregate folded = new Aggregate();
  private int endedKept;

  Meters(long eventLimit) {
    epoch = new Epoch(System.nanoTime(), eventLimit);
  }

  Epoch epoch() {
    return epoch;
  }

  synchronized ThreadMeter add(long id, Thread thread, Timer base) {
    long now = System.nanoTime();
    if (kept.isEmpty()) {
      epoch = new Epoch(now, epoch.eventLimit); // Starting a tool is not the program's time.
    }
    ThreadMeter meter = new ThreadMeter(id, thread, new Stopwatch(epoch, base, now));
    kept.add(meter);
    return meter;
  }

  synchronized void end(ThreadMeter meter) {
    meter.ended = true;
    if (++endedKept > ENDED_THREADS_KEPT) {
      endedKept--;
      kept.remove(meter);
      ThreadProfile profile = meter.profile(epoch, System.nanoTime());
      if (profile != null) {
        folded.add(profile);
        folded.droppedEvents += profile.timeline().size();
      }
    }
  }

  synchronized void reset() {
    epoch = new Epoch(System.nanoTime(), epoch.eventLimit);
    folded = new Aggregate();
    for (ThreadMeter meter : new ArrayList<>(kept)) {
      if (meter.ended) {
        kept.remove(meter);
      }
    }
    endedKept = 0;
  }

  /** Returns the figures so far. Timers that are running count up to now, and run on. */
  synchronized Profile profile() {
    long now = System.nanoTime();
    Aggregate aggregate = new Aggregate();
    aggregate.addAll(folded);
    List<ThreadProfile> threads = new ArrayList<>();
    for (ThreadMeter meter : kept) {
      ThreadProfile thread = meter.profile(epoch, now);
      if (thread != null) {
        threads.add(thread);
        aggregate.add(thread);
      }
    }
    threads.sort(Comparator.comparingLong(ThreadProfile::id));
    return new Profile(now - epoch.start, threads, aggregate, epoch.eventLimit);
  }
}
