package omp.internal.loop;

import omp.internal.config.Settings;
import omp.internal.sync.Line;

/** Gives a member its next chunk under the deals that involve no stealing. */
final class Chunks {
  private Chunks() {}

  /** The loop's position is 0 until the one share has been taken. */
  static boolean nextShare(Loop loop) {
    if (loop.position != 0) {
      return false;
    }
    loop.position = 1;
    long trips = loop.end - loop.first;
    if (loop.size == 1) {
      return loop.take(0, trips);
    } else if (Settings.STATIC_GREEDY) {
      long each = Deal.ceilDiv(trips, loop.size);
      return loop.take(Math.min(trips, each * loop.index), each);
    }
    long each = trips / loop.size;
    long extra = trips - each * loop.size;
    return loop.take(
        loop.index * each + Math.min(loop.index, extra), loop.index < extra ? each + 1 : each);
  }

  /** The loop's position counts the member's chunks. */
  static boolean nextInTurn(Loop loop) {
    long number = loop.position++ * loop.size + loop.index;
    return number < loop.chunks && loop.take(number * loop.chunk, loop.chunk);
  }

  /** The counter holds chunks, so that it cannot overflow when every member overshoots. */
  static boolean nextCounted(Loop loop) {
    long number = loop.size == 1 ? loop.position++ : loop.dispatch().counter.getAndAdd(1);
    return number < loop.chunks && loop.take(number * loop.chunk, loop.chunk);
  }

  /** The counter holds iterations. */
  static boolean nextShrinking(Loop loop) {
    Line counter = loop.dispatch().counter;
    long trips = loop.end - loop.first;
    for (long taken = counter.value; taken < trips; taken = counter.value) {
      long left = trips - taken;
      long length = Math.min(left, Math.max(loop.chunk, shrunk(loop, trips, left)));
      if (counter.compareAndSet(taken, taken + length)) {
        return loop.take(taken, length);
      }
    }
    return false;
  }

  private static long shrunk(Loop loop, long trips, long left) {
    long parts = 2L * loop.size;
    if (loop.deal == Deal.TRAPEZOIDAL) {
      // Lengths that fall by a constant step go with the square root of what is left.
      return (long) (Math.sqrt((double) left * trips) / parts);
    }
    return Settings.GUIDED_ANALYTICAL ? Deal.ceilDiv(left, parts) : left / parts;
  }
}
