package omp.agent.sharing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import omp.agent.flow.Comparison;
import omp.agent.flow.Comparison.Relation;
import omp.agent.flow.Expressions;
import omp.agent.flow.MethodFlow;
import org.objectweb.asm.Opcodes;

/** Tells which iterations of a parallel loop reach an instruction. */
final class Filters {
  private final MethodFlow flow;
  private final BitSet body;
  private final Subscripts indexes;

  Filters(Plan plan, Subscripts indexes) {
    flow = plan.flow;
    body = plan.construct.body;
    this.indexes = indexes;
  }

  boolean isUnconditional(int index) {
    return Conditions.of(flow, body, index).isEmpty();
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
    for (Conditions.Branch branch : Conditions.of(flow, body, index)) {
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
    for (Conditions.Branch branch : Conditions.of(flow, body, index)) {
      Comparison test = Comparison.along(flow, branch.jump, branch.taken);
      if (test == null
          || indexes.of(test.left).plus(indexes.of(test.right), -1).mentions(Subscripts.COUNTER)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a test such as {@code (i + j) % 2 == colour} lets only some iterations get here. */
  boolean picksIterations(int index) {
    for (Conditions.Branch branch : Conditions.of(flow, body, index)) {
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
