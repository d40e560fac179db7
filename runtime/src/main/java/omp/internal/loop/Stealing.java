package omp.internal.loop;

import java.util.concurrent.ThreadLocalRandom;
import omp.internal.sync.Line;

/**
 * Each member has a range of chunk numbers in one word, {@code first << 32 | end}. It takes from
 * the front, which costs a compare-and-set on a line that it owns, and a member with nothing left
 * takes the back half of another's. A word that is not empty always means chunks that nobody has
 * taken, so it does no harm if the same word comes round again.
 */
final class Stealing {
  /** A loop with more chunks than this uses larger ones. */
  private static final long MOST_CHUNKS = Integer.MAX_VALUE;

  private static final long FRONT = 1L << 32;

  /** A piece is at most this part of what its member has left, so the rest can be stolen. */
  private static final int PIECES = 4;

  /** Less work than this is not worth the cache misses of stealing it. */
  private static final float LEAST_STOLEN_NANOS = 1_000;

  /** In a large team a search visits only this many, so that the end of a loop stays cheap. */
  private static final int MOST_VICTIMS = 8;

  private Stealing() {}

  static void begin(Loop loop) {
    if (loop.chunks > MOST_CHUNKS) {
      loop.chunk *= Deal.ceilDiv(loop.chunks, MOST_CHUNKS);
      loop.chunks = Deal.ceilDiv(loop.end - loop.first, loop.chunk);
    }
    loop.range = open(loop, loop.index);
  }

  /** Whoever needs a member's range first sets it up, so one that is late can be robbed too. */
  private static Line open(Loop loop, int member) {
    long first = Deal.shareStart(loop.chunks, member, loop.size);
    long end = Deal.shareStart(loop.chunks, member + 1, loop.size);
    return loop.open(loop.dispatch().ranges[member], first << 32 | end);
  }

  @SuppressWarnings("NullAway") // Set by begin.
  static boolean nextChunk(Loop loop) {
    Line range = loop.range;
    long word = range.value;
    if (length(word) > 0 && range.compareAndSet(word, word + FRONT)) {
      return loop.take((word >>> 32) * loop.chunk, loop.chunk);
    }
    return nextPiece(loop);
  }

  @SuppressWarnings("NullAway") // Set by begin.
  static boolean nextPiece(Loop loop) {
    Line range = loop.range;
    do {
      for (long word = range.value; length(word) > 0; word = range.value) {
        long count = loop.deal == Deal.STOLEN ? 1 : piece(loop, length(word));
        if (range.compareAndSet(word, word + count * FRONT)) {
          loop.position++;
          return loop.take((word >>> 32) * loop.chunk, count * loop.chunk);
        }
      }
    } while (steal(loop, range));
    return false;
  }

  private static long piece(Loop loop, int left) {
    long least = (long) (LEAST_STOLEN_NANOS / (loop.pacer.nanosPerIteration() * loop.chunk));
    long most = Math.min(left, loop.slice / loop.chunk);
    return Math.max(1, Math.min(most, Math.max(least, left / PIECES)));
  }

  private static boolean steal(Loop loop, Line own) {
    // Every owner finishes its own range, so only a dynamic schedule needs the whole search.
    int victims = loop.deal == Deal.STOLEN ? loop.size - 1 : Math.min(loop.size - 1, MOST_VICTIMS);
    int skipped = victims < loop.size - 1 ? ThreadLocalRandom.current().nextInt(loop.size - 1) : 0;
    for (int step = 0; step < victims; step++) {
      int victim = (loop.index + 1 + (skipped + step) % (loop.size - 1)) % loop.size;
      if (loop.deal == Deal.BALANCED && !mayRelieve(loop, victim)) {
        continue;
      }
      Line range = open(loop, victim);
      for (long word = range.value; length(word) > 0; word = range.value) {
        // A balanced share keeps its first piece, so every thread of the team takes part.
        boolean keepsFirst =
            loop.deal == Deal.BALANCED
                && word >>> 32 == Deal.shareStart(loop.chunks, victim, loop.size);
        long half = (length(word) + (keepsFirst ? 0L : 1L)) / 2;
        if (half == 0) {
          break;
        } else if (range.compareAndSet(word, word - half)) {
          long end = (int) word;
          own.publish((end - half) << 32 | end);
          return true;
        }
      }
    }
    return false;
  }

  /**
   * With no schedule clause, results must be the same from run to run. So nothing is stolen once an
   * iteration has asked which thread runs it, or before the thief has seen what iterations do.
   */
  private static boolean mayRelieve(Loop loop, int victim) {
    return loop.position > 0 && !loop.member.observed && !loop.member.team.member(victim).observed;
  }

  private static int length(long word) {
    return (int) word - (int) (word >>> 32);
  }
}
