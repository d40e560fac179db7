package omp.internal.stats;

/**
 * Measures how long one thread spends getting the chunks of one loop. Reading the clock costs more
 * than handing out a chunk, so the first is timed and then one in {@link #STRIDE}.
 */
final class LoopMeter {
  private static final int STRIDE = 64;

  /** A sample this long shows a thread that lost its processor, and says nothing of the others. */
  private static final long LONGEST_SAMPLE_NANOS = 10_000;

  long iterations;
  private long start;
  private long chunks;
  private long first;
  private long sampledNanos;
  private long sampledChunks;
  private boolean sampling;
  private long sampleStart;

  void begin(long now) {
    start = now;
    iterations = 0;
    chunks = 0;
    first = 0;
    sampledNanos = 0;
    sampledChunks = 0;
    sampling = false;
  }

  void request() {
    sampling = chunks % STRIDE == 1;
    if (sampling) {
      sampleStart = System.nanoTime();
    }
  }

  void dispatch(long count) {
    if (chunks == 0) {
      first = System.nanoTime() - start;
    } else if (sampling) {
      sampling = false;
      long nanos = System.nanoTime() - sampleStart;
      if (nanos < LONGEST_SAMPLE_NANOS) {
        sampledNanos += nanos;
        sampledChunks++;
      }
    }
    chunks++;
    iterations += count;
  }

  /** Returns the estimate for the whole loop, of which {@code own} is the thread's own time. */
  long schedulingNanos(long own) {
    if (chunks == 0) {
      return own;
    }
    double later = sampledChunks == 0 ? 0 : (double) sampledNanos / (double) sampledChunks;
    return Math.min(own, first + (long) (later * (double) (chunks - 1)));
  }
}
