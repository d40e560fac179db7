package omp.internal.loop;

import omp.internal.reduce.Results;
import omp.internal.reduce.SerialFold;
import omp.internal.sync.Line;
import omp.internal.team.Tree;
import org.jspecify.annotations.Nullable;

/**
 * What the members of a team share during one loop. It serves one loop after another, and its lines
 * are set up afresh by whoever needs them first; see {@link Line#open}.
 */
final class Dispatch {
  /** What has been dealt out so far. */
  final Line counter = Line.create();

  /** The iteration whose turn it is in an ordered loop. */
  final Line turn = Line.create();

  /** For each member: its chunks that are left, or its progress through a doacross loop. */
  final Line[] ranges;

  /** Each member's results. They pass to another thread through {@link #arrivals}. */
  final Results[] results;

  /** Each member's sum from the first pass of a scan. They pass through the scan's barrier. */
  final @Nullable Results[] scanned;

  /** Counts, at each node of the tree, the member and the subtrees that have finished. */
  private final Line[] arrivals;

  private final int[][] children;

  // Guarded by this.
  private @Nullable SerialFold serialFold;
  private long serialFoldUse;

  Dispatch(int size) {
    ranges = new Line[size];
    results = new Results[size];
    scanned = new Results[size];
    arrivals = new Line[size];
    children = new int[size][];
    for (int i = 0; i < size; i++) {
      ranges[i] = Line.create();
      results[i] = Results.create();
      arrivals[i] = Line.create();
      children[i] = Tree.JOIN.children(i, size);
    }
  }

  synchronized SerialFold serialFold(long use, long first, boolean rounds) {
    if (serialFold == null || serialFoldUse != use) {
      serialFold = new SerialFold(first, rounds);
      serialFoldUse = use;
    }
    return serialFold;
  }

  /**
   * Says that the member's results are complete. Whoever is last at a node folds its children and
   * goes up, so nobody waits. Returns true to the one that has folded all into those of member 0.
   */
  boolean fold(int member) {
    for (int node = member; ; node = Tree.JOIN.parent(node)) {
      int[] below = children[node];
      if (below.length > 0) {
        if (arrivals[node].getAndAdd(1) != below.length) {
          return false;
        }
        arrivals[node].publish(0);
        for (int child : below) {
          results[node].take(results[child]);
        }
      }
      if (node == 0) {
        return true;
      }
    }
  }
}
