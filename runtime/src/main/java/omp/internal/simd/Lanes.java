package omp.internal.simd;

/**
 * The arithmetic of guards and lanes. A range is the counter values {@code [from, stop)}, never
 * empty, and an access is to element {@code counter + offset}.
 */
public final class Lanes {
  /** The same on every machine, so that floating-point reductions give the same bits. */
  public static final int MOST = 16;

  /** A long loop looks this often for a kernel that has become ready. Part of the association. */
  private static final int STRIP = 1 << 14;

  private Lanes() {}

  /**
   * Returns where the whole blocks of lanes end that leave {@code reserved} iterations over, or
   * {@code from} if there are fewer than {@code shortest} iterations.
   */
  public static int end(int from, int stop, int lanes, int reserved, int shortest) {
    long trips = (long) stop - from - reserved;
    return trips < shortest ? from : (int) (from + (trips & -lanes));
  }

  /** Returns where the strip that starts at {@code from} ends. */
  public static int strip(int from, int end) {
    return (long) end - from > STRIP ? from + STRIP : end;
  }

  /** Returns whether the index is within an array of this length. */
  public static boolean holds(int length, int index) {
    return index >= 0 && index < length;
  }

  /** Returns whether every access in the range is within an array of this length. */
  public static boolean holdsAll(int length, int offset, int from, int stop) {
    return (long) from + offset >= 0 && (long) stop + offset <= length;
  }

  /**
   * Returns false if a store runs {@code nearest} to {@code farthest} elements ahead of another.
   */
  public static boolean apart(
      Object stored, int storeOffset, Object other, int otherOffset, int nearest, int farthest) {
    int ahead = storeOffset - otherOffset;
    return stored != other || ahead < nearest || ahead > farthest;
  }

  /** Returns whether no store in the range is to {@code array[index]}. */
  public static boolean spared(
      Object array, int index, Object stored, int offset, int from, int stop) {
    return array != stored || index < from + offset || index >= stop + offset;
  }
}
