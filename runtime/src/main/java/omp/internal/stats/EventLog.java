package omp.internal.stats;

import java.lang.invoke.VarHandle;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import omp.tool.SourceLocation;
import org.jspecify.annotations.Nullable;

/**
 * One thread's finished spans, in the order in which they ended. It grows in blocks that the epoch
 * grants, and after the first refusal only counts what it drops. One thread writes; any may read.
 */
final class EventLog {
  private static final int FIRST_BLOCK = 16;
  private static final int LARGEST_BLOCK = 1024;
  private static final int WORDS = 3;

  private static final class Block {
    final long[] words;
    final @Nullable SourceLocation[] locations;

    /** Each is written after a release fence, and read before an acquire fence. */
    int size;

    @Nullable Block next;

    Block(int capacity) {
      words = new long[WORDS * capacity];
      locations = new SourceLocation[capacity];
    }
  }

  private final Epoch epoch;
  private final Block first = new Block(0);
  private Block last = first;
  private long dropped;

  EventLog(Epoch epoch) {
    this.epoch = epoch;
  }

  void add(Timer timer, @Nullable SourceLocation location, int depth, long start, long stop) {
    if (last.size == last.locations.length && !grow()) {
      dropped++;
      return;
    }
    Block block = last;
    int at = block.size;
    block.words[WORDS * at] = start - epoch.start;
    block.words[WORDS * at + 1] = stop - epoch.start;
    block.words[WORDS * at + 2] = (long) depth << Integer.SIZE | timer.ordinal();
    block.locations[at] = location;
    VarHandle.releaseFence();
    block.size = at + 1;
  }

  private boolean grow() {
    int wanted = Math.max(FIRST_BLOCK, Math.min(2 * last.size, LARGEST_BLOCK));
    int granted = dropped > 0 ? 0 : epoch.grantEvents(wanted);
    if (granted > 0) {
      Block block = new Block(granted);
      VarHandle.releaseFence();
      last.next = block;
      last = block;
    }
    return granted > 0;
  }

  long dropped() {
    return dropped;
  }

  /** Returns the spans so far, as a view that makes each on demand: there may be millions. */
  List<Span> spans() {
    List<Block> blocks = new ArrayList<>();
    List<Integer> starts = new ArrayList<>();
    int count = 0;
    for (Block block = first; block != null; ) {
      Block next = block.next;
      VarHandle.acquireFence();
      int size = block.size;
      if (size > 0) {
        blocks.add(block);
        starts.add(count);
        count += size;
      }
      block = next;
    }
    VarHandle.acquireFence();
    int total = count;
    return new AbstractList<>() {
      @Override
      public int size() {
        return total;
      }

      @Override
      public Span get(int index) {
        int found = Collections.binarySearch(starts, Objects.checkIndex(index, total));
        int number = found >= 0 ? found : -found - 2;
        Block block = blocks.get(number);
        int at = index - starts.get(number);
        long kind = block.words[WORDS * at + 2];
        return new Span(
            Timer.ALL.get((int) kind),
            block.locations[at],
            (int) (kind >>> Integer.SIZE),
            block.words[WORDS * at],
            block.words[WORDS * at + 1]);
      }
    };
  }
}
