package omp.internal.loop;

import java.util.Arrays;
import omp.internal.sync.Line;
import omp.internal.team.Site;
import omp.internal.team.SiteFlags;
import org.jspecify.annotations.Nullable;

/**
 * One member's side of {@code ordered} and {@code doacross}, in a team of several.
 *
 * <p>The turn passes from chunk to chunk, since a member runs its own iterations in order anyway.
 * In a doacross loop chunks go round in turn, so each member only says how far it has come, and a
 * sink knows whom to ask.
 */
final class Order {
  /** The words of one dimension of a doacross nest: its first value, its step and its trips. */
  private static final int DIMENSION = 3;

  private final Loop loop;

  /** The team's turn in an ordered loop, or this member's progress in a doacross one. */
  private @Nullable Line turn, progress;

  /** Whether the member has a chunk for which it has not yet passed the turn on. */
  private boolean owes;

  private long[] dimensions = {};

  /** What a sink last saw, so that it reads another's line only when it must. */
  private int seenMember;

  private long seenProgress;

  Order(Loop loop) {
    this.loop = loop;
  }

  /** The site is null unless the loop has an order to keep among several members. */
  void begin(@Nullable Site site) {
    owes = false;
    turn =
        site != null && site.has(SiteFlags.ORDERED)
            ? loop.open(loop.dispatch().turn, loop.first)
            : null;
    progress =
        site != null && turn == null ? loop.open(loop.dispatch().ranges[loop.index], 0) : null;
    seenProgress = 0;
  }

  void beginChunk() {
    owes = true;
  }

  /** An iteration that skipped its {@code ordered} block or its source lets the others go too. */
  void endChunk() {
    if (owes && turn != null) {
      enter();
      pass(turn);
    } else if (owes) {
      owes = false;
      source();
    }
  }

  void enter() {
    Line line = turn;
    if (line == null) {
      return;
    } else if (!owes) {
      throw new IllegalStateException(
          loop.site().describe()
              + ": an iteration ran a second 'ordered' block; join the two into one");
    }
    for (int round = 0; line.value != loop.chunkStart; ) {
      round = loop.member.pauseFor(round, loop.chunkStart);
    }
  }

  /** Only in a chunk of one is it known that no more blocks follow. */
  void exit() {
    if (turn != null && loop.chunkEnd - loop.chunkStart == 1) {
      pass(turn);
    }
  }

  private void pass(Line line) {
    owes = false;
    line.publish(loop.chunkEnd);
    loop.member.team.wakeWaitersUpTo(loop.chunkEnd);
  }

  void dimension(int level, long first, long step, long trips) {
    if (dimensions.length < DIMENSION * (level + 1)) {
      dimensions = Arrays.copyOf(dimensions, DIMENSION * (level + 1));
    }
    dimensions[DIMENSION * level] = first;
    dimensions[DIMENSION * level + 1] = step;
    dimensions[DIMENSION * level + 2] = trips;
  }

  /** A slice of a doacross loop is one iteration. */
  void source() {
    post(loop.to);
  }

  private void post(long finished) {
    Line line = progress;
    if (line != null && line.value < finished) {
      line.publish(finished);
      loop.member.team.wakeWaitersUpTo(finished);
    }
  }

  /** Waits for the iteration with these counters, if there is such an iteration. */
  void sink(long[] counters) {
    long iteration = progress == null ? -1 : number(counters);
    if (iteration >= loop.from) {
      throw new IllegalStateException(
          loop.site().describe()
              + ": a sink names an iteration that does not come earlier; subtract from the counters in the direction of the loops");
    } else if (iteration < 0 || iteration >= loop.chunkStart) {
      return;
    }
    int owner = (int) (iteration / loop.chunk % loop.size);
    if (owner == loop.index || (owner == seenMember && iteration < seenProgress)) {
      return;
    }
    Line line = loop.open(loop.dispatch().ranges[owner], 0);
    if (line.value <= iteration) {
      // Others may be waiting for earlier iterations of this chunk that had no source.
      post(loop.from);
    }
    for (int round = 0; (seenProgress = line.value) <= iteration; ) {
      round = loop.member.pauseFor(round, iteration + 1);
    }
    seenMember = owner;
  }

  /** Returns the iteration's number in serial order, or -1 if it is outside the nest. */
  private long number(long[] counters) {
    long number = 0;
    for (int level = 0; level < counters.length; level++) {
      long distance = counters[level] - dimensions[DIMENSION * level];
      long step = dimensions[DIMENSION * level + 1];
      long trips = dimensions[DIMENSION * level + 2];
      long trip = step == 1 ? distance : distance / step;
      if (trip < 0 || trip >= trips || trip * step != distance) {
        return -1;
      }
      number = number * trips + trip;
    }
    return number;
  }
}
