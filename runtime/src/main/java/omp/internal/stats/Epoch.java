package omp.internal.stats;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The time since the statistics were last reset. A reset only publishes a new epoch: each thread
 * notices at its next event and starts its own figures afresh, so no thread writes another's.
 */
final class Epoch {
  final long start;

  /** How many events the timeline may hold in all; 0 if there is no timeline. */
  final long eventLimit;

  private final AtomicLong eventsGranted = new AtomicLong();

  Epoch(long start, long eventLimit) {
    this.start = start;
    this.eventLimit = eventLimit;
  }

  /** Returns how many of the wanted places in the timeline the caller may fill. */
  int grantEvents(int wanted) {
    long left = eventLimit - eventsGranted.getAndAdd(wanted);
    return (int) Math.max(0, Math.min(wanted, left));
  }
}
