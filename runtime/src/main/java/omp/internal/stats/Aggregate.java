package omp.internal.stats;

/** The figures of many threads. Besides the samples themselves, each thread's sum is a sample. */
final class Aggregate {
  final Tally all = new Tally();

  /** For each timer, one sample for each thread that used it. */
  final Tally totals = new Tally();

  final Samples[] counters = new Samples[Counter.values().length];
  long threads;
  long droppedEvents;

  Aggregate() {
    for (int i = 0; i < counters.length; i++) {
      counters[i] = new Samples();
    }
  }

  void add(ThreadProfile thread) {
    Tally tally = thread.tally();
    all.addAll(tally);
    for (Timer timer : Timer.ALL) {
      if (tally.samples(timer).count() > 0) {
        totals.samples(timer).add(tally.samples(timer).total());
      }
    }
    for (int i = 0; i < counters.length; i++) {
      counters[i].add((double) tally.counters[i]);
    }
    threads++;
    droppedEvents += thread.timeline().dropped;
  }

  void addAll(Aggregate other) {
    all.addAll(other.all);
    totals.addAll(other.totals);
    for (int i = 0; i < counters.length; i++) {
      counters[i].addAll(other.counters[i]);
    }
    threads += other.threads;
    droppedEvents += other.droppedEvents;
  }
}
