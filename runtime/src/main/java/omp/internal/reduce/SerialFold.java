package omp.internal.reduce;

import java.util.Map;
import java.util.TreeMap;

/** Folds the results of ranges of iterations from left to right, in whatever order they finish. */
public final class SerialFold {
  private record Piece(long to, Results results) {}

  /** Whether the total must depend on where the ranges are cut, and on nothing else. */
  private final boolean rounds;

  // All guarded by this.
  private final TreeMap<Long, Piece> early = new TreeMap<>();
  private final Results total = Results.create();
  private long next;

  public SerialFold(long first, boolean rounds) {
    this.rounds = rounds;
    next = first;
  }

  /** Takes the results of the iterations from {@code from} up to {@code to}, and clears them. */
  public synchronized void take(long from, long to, Results results) {
    if (from != next) {
      keep(from, to, results);
      return;
    }
    total.take(results);
    next = to;
    for (Piece piece = early.remove(next); piece != null; piece = early.remove(next)) {
      total.add(piece.results);
      next = piece.to;
    }
  }

  /** Neighbours are joined where that is exact, so that one slow range does not fill the heap. */
  private void keep(long from, long to, Results results) {
    Map.Entry<Long, Piece> before = rounds ? null : early.floorEntry(from);
    boolean joins = before != null && before.getValue().to == from;
    Results kept = before != null && joins ? before.getValue().results : Results.create();
    kept.take(results);
    Piece after = rounds ? null : early.remove(to);
    if (after != null) {
      kept.add(after.results);
    }
    early.put(
        before != null && joins ? before.getKey() : from,
        new Piece(after != null ? after.to : to, kept));
  }

  /** Moves the total into the target, once no more is to come. Cancelled ranges leave gaps. */
  public synchronized void finishInto(Results target) {
    target.take(total);
    for (Piece piece : early.values()) {
      target.add(piece.results);
    }
    early.clear();
  }
}
