package omp.internal.reduce;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Folds the results of ranges of iterations from left to right, in whatever order they finish. So
 * the total depends on where the ranges are cut, and on nothing else.
 */
public final class SerialFold {
  private record Piece(long to, Results results) {}

  // All guarded by this.
  private final Map<Long, Piece> early = new HashMap<>();
  private final Results total = Results.create();
  private long next;

  public SerialFold(long first) {
    next = first;
  }

  /** Takes the results of the iterations from {@code from} up to {@code to}, and clears them. */
  public synchronized void take(long from, long to, Results results) {
    if (from != next) {
      Results kept = Results.create();
      kept.take(results);
      early.put(from, new Piece(to, kept));
      return;
    }
    total.take(results);
    next = to;
    for (Piece piece = early.remove(next); piece != null; piece = early.remove(next)) {
      total.add(piece.results);
      next = piece.to;
    }
  }

  /** Moves the total into the target, once no more is to come. Cancelled ranges leave gaps. */
  public synchronized void finishInto(Results target) {
    target.take(total);
    if (!early.isEmpty()) {
      for (Piece piece : new TreeMap<>(early).values()) {
        target.add(piece.results);
      }
      early.clear();
    }
  }
}
