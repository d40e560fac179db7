package omp.agent.sharing;

import java.util.BitSet;
import omp.agent.flow.Comparison;
import omp.agent.flow.Comparison.Relation;
import omp.agent.flow.Expressions;
import omp.agent.flow.Graph;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.scan.Construct;
import omp.internal.reduce.Operator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Accumulations that compile to branches. */
final class BranchingUpdates {
  private BranchingUpdates() {}

  /**
   * A minimum or maximum. One edge of the comparison leads to a store of the compared value and
   * nothing else; the other edge keeps the variable.
   *
   * <pre>
   * if (e &gt; m) m = e;     m = m &lt; e ? e : m;
   * </pre>
   */
  static @Nullable Accumulation extreme(
      MethodFlow flow, Construct loop, int load, Variable variable) {
    int compare = flow.consumer(load);
    int jump = Insns.isConditionalJump(flow.insn(compare)) ? compare : flow.consumer(compare);
    if (!Insns.isConditionalJump(flow.insn(jump))) {
      return null;
    }
    int[] edges = flow.graph.successors(jump);
    for (int take = 0; take < 2; take++) {
      Comparison test = Comparison.along(flow, jump, edges[take]);
      if (test == null
          || test.consumer != compare
          || test.relation == Relation.EQ
          || test.relation == Relation.NE) {
        return null;
      }
      int kept = flow.skipJumps(edges[1 - take]);
      int candidate = test.left == load ? test.right : test.left;
      int store = storeOf(flow, edges[take], candidate, kept, variable);
      boolean reloads = flow.reads(kept, variable) && flow.skipJumps(kept + 1) == store;
      // In if (i == 0 || e > m) m = e, there is a way round the comparison.
      if (store >= 0
          && (reloads || kept == flow.skipJumps(store + 1))
          && passesEither(loop, store, jump, reloads ? kept : jump)) {
        Relation relation = test.left == load ? test.relation.mirrored() : test.relation;
        boolean greater = relation == Relation.GT || relation == Relation.GE;
        Accumulation found =
            new Accumulation(greater ? Operator.MAX : Operator.MIN, variable.type, load, store);
        found.accesses.set(reloads ? kept : load);
        return found;
      }
    }
    return null;
  }

  /** The store of the candidate that the code from {@code start} ends in, with no other effect. */
  private static int storeOf(
      MethodFlow flow, int start, int candidate, int kept, Variable variable) {
    int last = -1;
    int at = flow.skipJumps(start);
    while (!flow.writes(at, variable)) {
      int[] next = flow.graph.successors(at);
      boolean furtherTest = next.length == 2 && flow.skipJumps(next[1]) == kept;
      boolean effect =
          Insns.storesLocal(flow.insn(at))
              || Insns.storesHeap(flow.insn(at))
              || Expressions.isCallStatement(flow, at);
      if (effect || (next.length != 1 && !furtherTest) || flow.skipJumps(next[0]) <= at) {
        return -1;
      }
      last = at;
      at = flow.skipJumps(next[0]);
    }
    return Expressions.same(flow, last, candidate) ? at : -1;
  }

  /**
   * A logical and, or a logical or. One value of the variable leads straight to storing that same
   * value, and the opposite value can be stored only past the test's other edge.
   *
   * <pre>
   * all = all &amp;&amp; e;     any = e || any;
   * </pre>
   */
  static @Nullable Accumulation logical(
      MethodFlow flow, Construct loop, int load, Variable variable) {
    int jump = flow.consumer(load);
    if (flow.opcode(jump) != Opcodes.IFEQ && flow.opcode(jump) != Opcodes.IFNE) {
      return null;
    }
    for (int value = 0; value <= 1; value++) {
      int edge = (flow.opcode(jump) == Opcodes.IFEQ) == (value == 0) ? 1 : 0;
      int constant = flow.skipJumps(flow.graph.successors(jump)[edge]);
      int store = flow.skipJumps(constant + 1);
      if (flow.opcode(constant) == Opcodes.ICONST_0 + value
          && flow.writes(store, variable)
          && flow.stored(store) < 0
          && onlyStores(flow, loop, jump, store, constant)) {
        return new Accumulation(
            value == 0 ? Operator.AND : Operator.OR, Type.BOOLEAN_TYPE, load, store);
      }
    }
    return null;
  }

  /** Whether every way to the store goes through one of the two instructions. */
  private static boolean passesEither(Construct loop, int store, int first, int second) {
    BitSet allowed = (BitSet) loop.body.clone();
    allowed.clear(first);
    allowed.clear(second);
    return !loop.flow.graph.reach(loop.entry, allowed).get(store);
  }

  /** Whether the statement stores a truth value, and the constant unless it passes the jump. */
  private static boolean onlyStores(
      MethodFlow flow, Construct loop, int jump, int store, int constant) {
    BitSet statement = Graph.range(Expressions.start(flow, store), store);
    for (int i = statement.nextSetBit(0); i >= 0; i = statement.nextSetBit(i + 1)) {
      // The class file does not tell a boolean from an int, but for the values that it gets.
      boolean givesValue = flow.skipJumps(i) == i && flow.skipJumps(i + 1) == store;
      if (givesValue && flow.opcode(i) != Opcodes.ICONST_0 && flow.opcode(i) != Opcodes.ICONST_1) {
        return false;
      }
    }
    return passesEither(loop, store, jump, constant)
        && Expressions.firstEffect(flow, statement) < 0;
  }
}
