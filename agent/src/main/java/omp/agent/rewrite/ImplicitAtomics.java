package omp.agent.rewrite;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.sharing.Plan;
import omp.agent.sharing.Update;
import org.jspecify.annotations.Nullable;

/** Finds the updates that are atomic with no directive: those of shared locals, and scatters. */
final class ImplicitAtomics {
  private ImplicitAtomics() {}

  /** The updates that lie wholly in the set, by their first instruction. */
  static Map<Integer, Update> within(Scope scope, BitSet set) {
    MethodFlow flow = scope.flow;
    Map<Integer, Update> updates = new HashMap<>();
    for (int i = set.nextSetBit(0); i >= 0 && !scope.exclusive; i = set.nextSetBit(i + 1)) {
      boolean stores =
          flow.isReachable(i)
              && (Insns.storesLocal(flow.insn(i)) || Insns.storesHeap(flow.insn(i)));
      Update update =
          stores && (isScatter(scope.plan, i) || isContended(scope, i))
              ? Update.ending(flow, i)
              : null;
      if (update != null && set.nextClearBit(update.code.nextSetBit(0)) >= update.code.length()) {
        // Of two updates that start together, the later store belongs to the outer one.
        updates.put(update.code.nextSetBit(0), update);
      }
    }
    return updates;
  }

  private static boolean isScatter(@Nullable Plan plan, int store) {
    return plan != null && (plan.scatters.get(store) || isScatter(plan.parent, store));
  }

  private static boolean isContended(Scope scope, int store) {
    Variable variable = scope.flow.variable(store);
    Storage storage = variable == null ? null : scope.find(variable);
    Plan outlined = scope.plan == null ? null : scope.plan.outlined();
    if (storage == null || (outlined != null && outlined.guarded.get(store))) {
      return false;
    }
    return storage instanceof Cell cell
        ? cell.contended
        : VariableAccess.at(storage, store) instanceof LazyCell;
  }
}
