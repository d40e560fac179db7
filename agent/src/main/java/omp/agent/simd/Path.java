package omp.agent.simd;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.analysis.Frame;

/** The state of the iterations that have come one way through a body. */
final class Path {
  final Frame<Expr> frame;

  /** Which iterations those are; null for all of them. */
  @Nullable Expr mask;

  /** What has been stored, by the element's {@link Op#LOAD}. */
  final Map<Expr, Expr> stored = new HashMap<>();

  /** The elements that every one of the iterations has read or written. */
  final Set<Expr> touched = new HashSet<>();

  Path(Frame<Expr> frame) {
    this.frame = frame;
  }

  Expr read(Expr element) {
    return stored.getOrDefault(element, element);
  }

  /** Returns the iterations for which the condition holds. */
  Path where(Expr condition, Exprs exprs) {
    Path branch = new Path(new Frame<>(frame));
    branch.mask = mask == null ? condition : exprs.of(Op.BOTH, mask.type, mask, condition);
    branch.stored.putAll(stored);
    branch.touched.addAll(touched);
    return branch;
  }

  /** Takes in the iterations that have come another way. */
  void join(Path other, Exprs exprs) {
    Expr mine = Objects.requireNonNull(mask);
    Expr theirs = Objects.requireNonNull(other.mask);
    // The simplest mask that tells the two apart, so that a reduction's own test stands out.
    if (areSidesOfOneBranch(mine, theirs, exprs)) {
      mask = mine.operand(0);
      mine = mine.operand(1);
    } else {
      mask = exprs.of(Op.EITHER, mine.type, mine, theirs);
      mine = mine.op == Op.EITHER ? exprs.not(theirs) : mine;
    }
    for (int slot = 0; slot < frame.getLocals(); slot++) {
      frame.setLocal(slot, choose(mine, frame.getLocal(slot), other.frame.getLocal(slot), exprs));
    }
    for (int depth = 0; depth < frame.getStackSize(); depth++) {
      Expr value = choose(mine, frame.getStack(depth), other.frame.getStack(depth), exprs);
      if (value == exprs.carried) {
        throw Evaluator.objects();
      }
      frame.setStack(depth, value);
    }
    Set<Expr> elements = new HashSet<>(stored.keySet());
    elements.addAll(other.stored.keySet());
    for (Expr element : elements) {
      stored.put(element, exprs.select(mine, read(element), other.read(element)));
    }
    touched.retainAll(other.touched);
  }

  private static boolean areSidesOfOneBranch(Expr first, Expr second, Exprs exprs) {
    return first.op == Op.BOTH
        && second.op == Op.BOTH
        && first.operand(0) == second.operand(0)
        && first.operand(1) == exprs.not(second.operand(1));
  }

  private static Expr choose(Expr mask, Expr mine, Expr theirs, Exprs exprs) {
    if (mine == theirs) {
      return mine;
    }
    boolean selectable =
        mine != exprs.carried
            && theirs != exprs.carried
            && mine.type == theirs.type
            && mine.type != Types.REFERENCE;
    return selectable ? exprs.select(mask, mine, theirs) : exprs.carried;
  }
}
