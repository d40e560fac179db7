package omp.agent.sharing;

import java.util.BitSet;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import omp.agent.model.Leaf;
import omp.agent.sharing.Sharing.Kind;

/** A task shares what its region shares, and takes its own copy of every other local. */
final class TaskInference {
  private TaskInference() {}

  static void infer(Plan task, Variable variable) {
    boolean written = !task.writers(variable).isEmpty();
    if (task.construct.clauses.uses("defaultShared")) {
      task.add(variable, Kind.SHARED, "default(shared)");
    } else if (written && joinsReduction(task, variable)) {
      task.add(variable, Kind.SHARED, "it updates an enclosing reduction");
    } else if (task.meetsShared(variable) && (written || !isProducersOwn(task, variable))) {
      task.add(variable, Kind.SHARED, "shared in the enclosing region");
    } else if (!task.flow.isAssigned(variable, task.construct.marker)
        && task.isUsedAfter(variable)) {
      task.add(variable, Kind.SHARED, "only the task gives it a value");
    } else {
      task.add(variable, Kind.PRIVATE, "firstprivate in a task");
    }
  }

  private static boolean joinsReduction(Plan task, Variable variable) {
    for (Plan outer = task.parent; outer != null; outer = outer.parent) {
      Sharing sharing = outer.variables.get(variable);
      if (outer.construct.clauses.names(ClauseKind.TASK_REDUCTION, variable)
          || (sharing != null && sharing.kind == Kind.REDUCTION)) {
        return true;
      } else if (sharing != null && sharing.kind != Kind.SHARED) {
        return false;
      }
    }
    return false;
  }

  /**
   * Whether only the thread that makes the task writes the variable, as with a pointer that walks a
   * list. Sharing it would race with that thread; its value at creation is the serial one.
   */
  private static boolean isProducersOwn(Plan task, Variable variable) {
    Plan producer = task.parent;
    while (producer != null && producer.construct.is(Leaf.TASKGROUP)) {
      producer = producer.parent;
    }
    Plan region = producer == null ? null : producer.outlined();
    if (producer == null
        || region == null
        || !region.construct.forks()
        || task.isDeclaredShared(variable)) {
      return false;
    }
    BitSet writers = region.writers(variable);
    BitSet elsewhere = (BitSet) writers.clone();
    elsewhere.andNot(producer.construct.body);
    return producer != region
        && !writers.isEmpty()
        && elsewhere.isEmpty()
        && !writers.intersects(region.taskBodies())
        && (!Guards.synchronises(task.construct) || isSetForTask(task, region, writers));
  }

  /**
   * Whether the producer gives the variable a value on its way to the task, as with a line that it
   * has read. One that it sets later, or under a guard, may be a signal that the task waits for.
   */
  private static boolean isSetForTask(Plan task, Plan region, BitSet writers) {
    int marker = task.construct.marker;
    return writers.length() <= marker
        && !writers.intersects(region.guarded)
        && task.flow.graph.dominates(writers.nextSetBit(0), marker);
  }
}
