package omp.benchmarks.driver;

import java.util.Locale;
import omp.internal.team.Tree;

/**
 * A model of how many cache-line transfers lie on the critical path of a construct, counted on the
 * runtime's own tree. Each count has two bounds: a thread's transfers all overlap, or none do.
 */
final class Transfers {
  private static final int[] SIZES = {2, 4, 8, 16, 64, 256, 1024};
  private static final int LARGEST_FLAT_BARRIER = 4;

  private final int size;

  /** What a transfer adds to the path when the same thread has just made another: 0 or 1. */
  private final int queueing;

  Transfers(int size, boolean overlap) {
    this.size = size;
    this.queueing = overlap ? 0 : 1;
  }

  static String table() {
    StringBuilder text =
        new StringBuilder(
            """
            | threads | fork | join, with a reduction | barrier | reduction of a `for` |
            |--:|--:|--:|--:|--:|
            """);
    for (int size : SIZES) {
      int[] least = new Transfers(size, true).counts();
      int[] most = new Transfers(size, false).counts();
      text.append(String.format(Locale.ROOT, "| %,d |", size));
      for (int i = 0; i < least.length; i++) {
        text.append(" " + least[i] + (most[i] > least[i] ? " to " + most[i] : "") + " |");
      }
      text.append('\n');
    }
    return text.toString();
  }

  int[] counts() {
    int barrier = size <= LARGEST_FLAT_BARRIER ? 1 + queueing * (size - 2) : up(0) + release(0);
    return new int[] {down(0), up(0), barrier, fold(0)};
  }

  /** A parent writes a line for each child, the last child first. */
  private int down(int node) {
    int[] children = children(node);
    int longest = 0;
    for (int i = 0; i < children.length; i++) {
      longest = Math.max(longest, 1 + queueing * (children.length - 1 - i) + down(children[i]));
    }
    return longest;
  }

  /** A parent reads a line of each child, the first child first. */
  private int up(int node) {
    int done = 0;
    for (int child : children(node)) {
      done = Math.max(done + queueing, up(child) + 1);
    }
    return done;
  }

  /** All children read one line, in any order. */
  private int release(int node) {
    int[] children = children(node);
    int longest = 0;
    for (int child : children) {
      longest = Math.max(longest, 1 + queueing * (children.length - 1) + release(child));
    }
    return longest;
  }

  /** A node and its children add to one counter, and the last of them reads the others' results. */
  private int fold(int node) {
    int[] children = children(node);
    int longest = 0;
    for (int child : children) {
      longest = Math.max(longest, fold(child));
    }
    return children.length == 0 ? 0 : longest + 2 + queueing * 2 * children.length;
  }

  private int[] children(int node) {
    return Tree.JOIN.children(node, size);
  }
}
