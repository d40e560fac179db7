package omp.agent.sharing;

import java.util.BitSet;
import java.util.Map;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.model.Leaf;
import omp.agent.scan.Construct;
import omp.agent.sharing.Sharing.Kind;

/**
 * Finds the variables that live on one thread's stack and that a task shares. Such a variable moves
 * to the heap when a task that shares it is first deferred, and is looked for there throughout its
 * span: the code from the task to the end of the variable's scope.
 */
final class Escapes {
  private Escapes() {}

  static void find(Plan plan, Map<Variable, BitSet> ofMethod) {
    for (Sharing sharing : plan.variables.values()) {
      boolean merges =
          sharing.kind == Kind.REDUCTION
              && plan.construct.is(Leaf.TASK)
              && !sharing.reducesInPlace();
      if (plan.construct.makesTasks() && (sharing.kind == Kind.SHARED || merges)) {
        add(plan, sharing.variable, merges || sharing.written, ofMethod);
      }
    }
    for (Plan child : plan.children) {
      find(child, ofMethod);
    }
  }

  private static void add(
      Plan task, Variable variable, boolean taskWrites, Map<Variable, BitSet> ofMethod) {
    Plan owner = task.parent;
    for (; owner != null; owner = owner.parent) {
      Sharing sharing = owner.variables.get(variable);
      boolean outlined = owner.construct.isOutlined();
      if (owner.construct.counts(variable)) {
        return;
      } else if ((sharing != null && sharing.kind != Kind.SHARED)
          || (outlined && !owner.isOuter(variable))) {
        break;
      } else if (outlined) {
        // The construct shares it too, and has put it in the heap if anything writes it.
        return;
      }
    }
    if (owner == null && !variable.isLocal()) {
      return;
    }
    MethodFlow flow = task.flow;
    BitSet span =
        span(task.construct, variable, owner == null ? flow.graph.all() : owner.construct.body);
    if (owner != null && outlastsIteration(owner, variable)) {
      span.or(owner.construct.body);
    }
    if (taskWrites || !flow.writers(variable, span).isEmpty()) {
      Map<Variable, BitSet> escapes = owner == null ? ofMethod : owner.escapes;
      span.or(escapes.getOrDefault(variable, span));
      escapes.put(variable, span);
    }
  }

  /** Whether a thread's copy takes a value from one iteration of a loop to its next. */
  private static boolean outlastsIteration(Plan owner, Variable variable) {
    Sharing sharing = owner.variables.get(variable);
    return owner.construct.isLoop()
        && sharing != null
        && (sharing.kind == Kind.REDUCTION || owner.readsOuterValue(variable));
  }

  private static BitSet span(Construct task, Variable variable, BitSet within) {
    MethodFlow flow = task.flow;
    BitSet inScope = new BitSet();
    for (int i = within.nextSetBit(0); i >= 0; i = within.nextSetBit(i + 1)) {
      inScope.set(i, flow.isReachable(i) && flow.isAssigned(variable, i));
    }
    BitSet span = (BitSet) task.extent.clone();
    for (Construct.Exit exit : task.exits) {
      span.or(flow.graph.reach(exit.resume, inScope));
    }
    return span;
  }
}
