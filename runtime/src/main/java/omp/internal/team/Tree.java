package omp.internal.team;

import java.util.Arrays;
import omp.internal.config.BarrierShape;
import omp.internal.config.Settings;
import org.jspecify.annotations.Nullable;

/**
 * A tree over thread numbers in which every subtree is a contiguous range. Written in the tree's
 * radix, a number's parent is that number with its lowest non-zero digit cleared:
 *
 * <pre>
 * radix 4:  0 -> 1 2 3 4 8 12 16 ...    4 -> 5 6 7    16 -> 17 18 19 20 24 28
 * </pre>
 *
 * So a node that folds its children in increasing order folds in thread order, and the shape does
 * not change when the team grows.
 */
public final class Tree {
  private static final int DEFAULT_BITS = 3;
  private static final int LINEAR_BITS = 12;

  static final Tree FORK = release(Settings.FORKJOIN_BARRIER);

  /** Serves joins and every fold, so that a reduction has one association wherever it is made. */
  public static final Tree JOIN = join();

  /** Only then can a parent stand in for a child, and for the whole subtree that it would start. */
  static final boolean FORKS_AS_IT_JOINS = FORK.bits == JOIN.bits;

  static final Tree ARRIVE = gather(Settings.PLAIN_BARRIER);
  static final Tree RELEASE = release(Settings.PLAIN_BARRIER);

  private final int bits;

  Tree(int bits) {
    this.bits = Math.max(1, Math.min(bits, LINEAR_BITS));
  }

  private static Tree join() {
    if (Settings.FORCE_REDUCTION != null && !Settings.FORCE_REDUCTION.equals("tree")) {
      return new Tree(LINEAR_BITS);
    }
    return gather(
        Settings.REDUCTION_BARRIER != null
            ? Settings.REDUCTION_BARRIER
            : Settings.FORKJOIN_BARRIER);
  }

  private static Tree gather(@Nullable BarrierShape shape) {
    return shape == null ? new Tree(DEFAULT_BITS) : of(shape.gather(), shape.gatherBits());
  }

  private static Tree release(@Nullable BarrierShape shape) {
    return shape == null ? new Tree(DEFAULT_BITS) : of(shape.release(), shape.releaseBits());
  }

  private static Tree of(BarrierShape.Pattern pattern, int bits) {
    return new Tree(pattern == BarrierShape.Pattern.LINEAR || bits == 0 ? LINEAR_BITS : bits);
  }

  /** Returns the parent of a node other than 0. */
  public int parent(int node) {
    return node & -(1 << (lowestDigitShift(node) + bits));
  }

  /** Returns the children of a node in a team of this size, in increasing order. */
  public int[] children(int node, int size) {
    int end = node == 0 ? size : Math.min(size, node + (1 << lowestDigitShift(node)));
    int[] children = new int[Math.max(0, end - node - 1)];
    int count = 0;
    for (int child = node + 1; child < end; child += 1 << lowestDigitShift(child)) {
      children[count++] = child;
    }
    return Arrays.copyOf(children, count);
  }

  private int lowestDigitShift(int node) {
    return Integer.numberOfTrailingZeros(node) / bits * bits;
  }
}
