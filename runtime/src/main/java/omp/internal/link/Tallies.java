package omp.internal.link;

import omp.internal.loop.Loop;
import omp.internal.sync.OutOfLine;
import org.jspecify.annotations.Nullable;

/**
 * Arrays of ints or longs that a loop only adds to. A thread counts in a copy of a small one, where
 * threads would fight over every cache line, and atomically in a large one, where they seldom meet.
 *
 * <pre>
 * tally = open unlessAliased* add* close
 * </pre>
 */
public final class Tallies {
  /** Clearing and adding up so many elements costs no more than a few forks. */
  private static final int ALWAYS_COPIED = 1 << 12;

  private static final int LONGEST_COPIED = 1 << 20;

  private Tallies() {}

  /** Returns the array for this thread to count in: a new one, or the shared one itself. */
  @OutOfLine
  public static @Nullable Object open(Loop loop, @Nullable Object shared) {
    long longest = Math.max(ALWAYS_COPIED, Math.min(loop.tripsPerMember(), LONGEST_COPIED));
    if (shared instanceof int[] ints && ints.length <= longest) {
      return new int[ints.length];
    }
    return shared instanceof long[] longs && longs.length <= longest
        ? new long[longs.length]
        : shared;
  }

  /** Gives up the copy if the loop also uses the shared array under another name. */
  public static @Nullable Object unlessAliased(
      @Nullable Object own, @Nullable Object other, @Nullable Object shared) {
    return other == shared ? shared : own;
  }

  public static void addInt(int[] own, int index, int amount, int[] shared) {
    if (own == shared) {
      Atomics.addInt(shared, index, amount);
    } else {
      own[index] += amount;
    }
  }

  public static void addLong(long[] own, int index, long amount, long[] shared) {
    if (own == shared) {
      Atomics.addLong(shared, index, amount);
    } else {
      own[index] += amount;
    }
  }

  /** Adds a copy to the shared array, which other threads may be adding to. */
  @OutOfLine
  public static void close(@Nullable Object own, @Nullable Object shared) {
    if (own instanceof int[] counts && shared instanceof int[] totals && counts != totals) {
      for (int i = 0; i < counts.length; i++) {
        if (counts[i] != 0) {
          Atomics.addInt(totals, i, counts[i]);
        }
      }
    } else if (own instanceof long[] counts
        && shared instanceof long[] totals
        && counts != totals) {
      for (int i = 0; i < counts.length; i++) {
        if (counts[i] != 0) {
          Atomics.addLong(totals, i, counts[i]);
        }
      }
    }
  }
}
