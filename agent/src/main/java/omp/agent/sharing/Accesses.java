package omp.agent.sharing;

import java.util.List;
import omp.agent.flow.Expressions;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import omp.agent.model.Leaf;
import omp.agent.scan.Classes;
import omp.agent.scan.Construct;
import omp.agent.scan.Level;
import omp.agent.scan.Refused;
import omp.agent.sharing.Sharing.Kind;
import org.jspecify.annotations.Nullable;

/** The heap as the iterations of one level of a parallel loop reach it, for the race checks. */
final class Accesses {
  final Plan plan;
  final Classes classes;
  final Level level;
  final Subscripts indexes;
  final Filters filters;
  private @Nullable Distances distances;

  Accesses(Plan plan, Classes classes, int position) {
    this.plan = plan;
    this.classes = classes;
    level = plan.construct.levels.get(position);
    indexes = new Subscripts(plan, position);
    filters = new Filters(plan, indexes);
  }

  /** Only a counted level has them. */
  Distances distances() {
    if (distances == null) {
      distances = new Distances(plan.flow, level, indexes);
    }
    return distances;
  }

  /** The address, unless a clause takes responsibility for it or gives each thread its own. */
  @Nullable Address checked(int access) {
    Address address = Address.of(plan, indexes, access);
    for (Variable variable : address == null ? List.<Variable>of() : address.variables) {
      if (isExempt(variable, access)) {
        return null;
      }
    }
    return address;
  }

  boolean isExempt(Variable variable, int access) {
    Construct loop = plan.construct;
    for (Construct inner = loop.innermostAt(access);
        inner != loop && inner != null;
        inner = inner.parent) {
      if (inner.clauses.names(ClauseKind.PRIVATE, variable)
          || inner.clauses.names(ClauseKind.FIRSTPRIVATE, variable)
          || (inner.isOutlined() && inner.clauses.names(ClauseKind.REDUCTION, variable))) {
        return true;
      }
    }
    Sharing own = plan.variables.get(variable);
    Sharing around = plan.enclosingSharing(variable);
    boolean privateAround =
        !loop.isOutlined() && around != null && around.named && around.kind != Kind.SHARED;
    boolean threadPrivate = variable.field != null && classes.isThreadPrivate(variable.field);
    return (own != null && own.named)
        || privateAround
        || threadPrivate
        || plan.isDeclaredShared(variable);
  }

  /** Whether the order of a store and another access matters, should two iterations meet there. */
  boolean conflict(int store, int other) {
    MethodFlow flow = plan.flow;
    boolean sameValue =
        Insns.storesHeap(flow.insn(other))
            && LoopInference.isConstant(flow, flow.stored(other))
            && Expressions.same(flow, flow.stored(other), flow.stored(store));
    return !sameValue && !filters.picksIterations(store) && !filters.picksIterations(other);
  }

  /**
   * Whether the loop has a team of its own, which a {@link Hazard} can keep to one thread. A test
   * that throws empties the stack, where the expression around a {@code switch} keeps its operands.
   */
  boolean forkCanTest() {
    return plan.construct.is(Leaf.PARALLEL)
        && plan.flow.depth(plan.construct.anchor) == 0
        && !plan.construct.is(Leaf.TEAMS)
        && !plan.construct.is(Leaf.DISTRIBUTE)
        && !plan.construct.makesTasks();
  }

  static Refused sameLocation(int at, Address address, String reason) {
    String name = address.name;
    return new Refused(
        at,
        reason,
        "write reduction(op:"
            + name
            + ") if it accumulates, private("
            + name
            + ") if it is scratch space, or guard it with 'atomic' or 'critical'; shared("
            + name
            + ") lifts this check");
  }
}
