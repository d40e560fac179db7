package omp.agent.sharing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import omp.agent.flow.Comparison;
import omp.agent.flow.Comparison.Relation;
import omp.agent.flow.Expressions;
import omp.agent.flow.MethodFlow;
import org.objectweb.asm.Opcodes;

/** Tells which iterations of a parallel loop reach an instruction. */
final class Filters {
  private final Plan plan;
  private final MethodFlow flow;
  private final BitSet body;
  private final Subscripts indexes;
  private final Map<Integer, List<Conditions.Branch>> conditions = new HashMap<>();

  Filters(Plan plan, Subscripts indexes) {
    this.plan = plan;
    flow = plan.flow;
    body = plan.construct.body;
    this.indexes = indexes;
  }

  /** Each is a search of the whole body, and pairs of accesses ask for the same ones many times. */
  private List<Conditions.Branch> conditions(int index) {
    List<Conditions.Branch> branches = conditions.get(index);
    if (branches == null) {
      branches = Conditions.of(flow, body, index);
      conditions.put(index, branches);
    }
    return branches;
  }

  boolean isUnconditional(int index) {
    return conditions(index).isEmpty();
  }

  /** Whether it runs only where the counter, or the thread's number, equals a fixed value. */
  boolean runsOnce(int index) {
    for (Polynomial gap : equalities(index)) {
      if (!gap.mentions(Subscripts.DATA)
          && !gap.mentions(Subscripts.SWEEP)
          && !gap.mentions(Subscripts.RANGE)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a test such as {@code owner[j] == i} may keep the iterations apart. */
  boolean hasOwner(int index) {
    return !equalities(index).isEmpty();
  }

  /** What is 0 whenever the instruction runs, and involves the counter or the thread's number. */
  private List<Polynomial> equalities(int index) {
    List<Polynomial> gaps = new ArrayList<>();
    for (Conditions.Branch branch : conditions(index)) {
      Comparison test = Comparison.along(flow, branch.jump, branch.taken);
      if (test != null && test.relation == Relation.EQ) {
        Polynomial gap = indexes.of(test.left).plus(indexes.of(test.right), -1);
        if (gap.mentions(Subscripts.COUNTER) || gap.mentions(Subscripts.THREAD)) {
          gaps.add(gap);
        }
      }
    }
    return gaps;
  }

  /** Whether a test such as {@code i < half} may leave out the iterations that would meet. */
  boolean boundsCounter(int index) {
    for (Conditions.Branch branch : conditions(index)) {
      Comparison test = Comparison.along(flow, branch.jump, branch.taken);
      if (test == null
          || indexes.of(test.left).plus(indexes.of(test.right), -1).mentions(Subscripts.COUNTER)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether it hangs on an option, as in {@code if (smooth)}, which may be off, or on a label, as
   * in {@code colour[i] == c}, which neighbours need not have in common.
   */
  boolean isSelective(int index) {
    for (Conditions.Branch branch : conditions(index)) {
      boolean option = true;
      for (int operand : flow.operands(branch.jump)) {
        option = option && Hazard.isKnownAtFork(plan, operand);
      }
      Comparison test = Comparison.along(flow, branch.jump, branch.taken);
      if (option || (test != null && test.relation == Relation.EQ && test.right >= 0)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a test such as {@code (i + j) % 2 == colour} lets only some iterations get here. */
  boolean picksIterations(int index) {
    for (Conditions.Branch branch : conditions(index)) {
      BitSet test = Expressions.tree(flow, branch.jump);
      for (int i = test.nextSetBit(0); i >= 0; i = test.nextSetBit(i + 1)) {
        int opcode = flow.opcode(i);
        boolean modular =
            opcode == Opcodes.IREM
                || opcode == Opcodes.LREM
                || (opcode >= Opcodes.IAND && opcode <= Opcodes.LXOR);
        // A local from inside the loop may hold the outcome of such a test.
        if (modular
            || (opcode == Opcodes.ILOAD
                && flow.definition(i) >= 0
                && !indexes.of(i).mentions(Subscripts.COUNTER)
                && !Subscripts.isFixed(indexes.of(i)))) {
          return true;
        }
      }
    }
    return false;
  }
}
