package omp.internal.stats;

import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One thread's spans, in the order in which they ended, so that each follows those inside it. */
final class Timeline extends AbstractList<Span> {
  private final List<Span> logged;
  private final List<Span> open = new ArrayList<>();
  final long dropped;

  /** Takes the spans that ended, and those that were still open when the report was made. */
  Timeline(EventLog log, List<Span> cut) {
    logged = log.spans();
    dropped = log.dropped();
    long lastLogged = logged.isEmpty() ? 0 : logged.get(logged.size() - 1).stop();
    for (Span span : cut) {
      // Past the last logged span, an open one would claim time of which nothing is known.
      long stop = dropped == 0 ? span.stop() : Math.min(span.stop(), lastLogged);
      if (dropped == 0 || span.start() < stop) {
        open.add(new Span(span.timer(), span.location(), span.depth(), span.start(), stop));
      }
    }
  }

  @Override
  public int size() {
    return logged.size() + open.size();
  }

  @Override
  public Span get(int index) {
    return index < logged.size() ? logged.get(index) : open.get(index - logged.size());
  }

  long end() {
    return isEmpty() ? 0 : get(size() - 1).stop();
  }

  /**
   * Cuts the wanted spans into pieces that do not overlap, each belonging to the innermost span at
   * that time, and hands them over from the last to the first.
   */
  void flattenBackwards(Predicate<Span> wanted, Consumer<Span> pieces) {
    Deque<Span> around = new ArrayDeque<>();
    long cursor = end();
    for (int i = size() - 1; i >= -1; i--) {
      Span next = i < 0 ? null : get(i);
      if (next != null && (next.depth() == 0 || !wanted.test(next))) {
        continue;
      }
      long floor = next == null ? 0 : next.stop();
      while (!around.isEmpty()) {
        Span outer = around.element();
        long from = Math.max(outer.start(), floor);
        if (from < cursor) {
          pieces.accept(new Span(outer.timer(), outer.location(), outer.depth(), from, cursor));
          cursor = from;
        }
        if (outer.start() < floor) {
          break;
        }
        around.pop();
      }
      if (next != null) {
        cursor = Math.min(cursor, floor);
        around.push(next);
      }
    }
  }
}
