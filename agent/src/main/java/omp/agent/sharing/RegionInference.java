package omp.agent.sharing;

import java.util.BitSet;
import java.util.Map;
import omp.agent.flow.Expressions;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.model.Leaf;
import omp.agent.scan.Construct;
import omp.agent.sharing.Sharing.Kind;

/** A variable that no clause of a block region names is shared, unless it counts an inner loop. */
final class RegionInference {
  private RegionInference() {}

  static void infer(Plan plan, Variable variable) {
    if (variable.isLocal() && countsALoop(plan, variable) && !isPassedOn(plan, variable)) {
      Sharing sharing = plan.add(variable, Kind.PRIVATE, "it counts an inner loop");
      sharing.counter = true;
      sharing.keepsLast = plan.isUsedAfter(variable);
    } else {
      plan.add(
          variable,
          Kind.SHARED,
          plan.writers(variable).isEmpty()
              ? "only read"
              : "written; an unguarded update is atomic");
    }
  }

  /** Whether a loop tests the variable, and each thread that runs the loop steps it each time. */
  private static boolean countsALoop(Plan plan, Variable variable) {
    MethodFlow flow = plan.flow;
    Construct region = plan.construct;
    for (Construct inner : region.descendants()) {
      if (inner.counts(variable)) {
        return true;
      }
    }
    for (Map.Entry<Integer, BitSet> loop : flow.cycles.within(region.body).entrySet()) {
      int header = loop.getKey();
      BitSet writers = flow.writers(variable, loop.getValue());
      for (int store = writers.nextSetBit(0); store >= 0; store = writers.nextSetBit(store + 1)) {
        boolean steps =
            Update.ending(flow, store) != null && flow.depth(store + 1) == flow.depth(header);
        boolean alongside =
            region.innermostAt(store) == region.innermostAt(header)
                && plan.guarded.get(store) == plan.guarded.get(header);
        if (steps
            && alongside
            && tests(flow, loop.getValue(), variable)
            && Conditions.of(flow, loop.getValue(), store).isEmpty()) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean tests(MethodFlow flow, BitSet loop, Variable variable) {
    for (int i = loop.nextSetBit(0); i >= 0; i = loop.nextSetBit(i + 1)) {
      if (Conditions.leaves(flow, i, loop)
          && flow.locals(Expressions.tree(flow, i)).contains(variable)) {
        return true;
      }
    }
    return false;
  }

  /** Whether one thread writes the variable for others to read, as in a {@code single}. */
  private static boolean isPassedOn(Plan plan, Variable variable) {
    for (Construct inner : plan.construct.descendants()) {
      boolean everyThread = inner.isLoop() || inner.forks() || inner.is(Leaf.TASKGROUP);
      if (!everyThread
          && plan.writers(variable).intersects(inner.body)
          && plan.isUsedAfter(inner, variable, plan.construct.body)) {
        return true;
      }
    }
    return false;
  }
}
