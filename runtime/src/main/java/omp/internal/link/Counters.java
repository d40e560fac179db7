package omp.internal.link;

/** Checks on the range of a loop. */
public final class Counters {
  private Counters() {}

  /** Fails if the counter would wrap round before it got to a bound of a wider type. */
  public static void checkFits(long first, long step, long trips, int lowest, int highest) {
    long room = step > 0 ? highest - first : lowest - first;
    if (trips > 1 && trips - 1 > room / step) {
      throw new IllegalArgumentException(
          "the loop's counter would overflow before it reached its bound; give it a wider type");
    }
  }
}
