package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import omp.agent.model.Leaf;
import omp.agent.scan.Classes;
import omp.agent.scan.Construct;
import omp.agent.sharing.Plan;
import omp.agent.sharing.Sharing;
import omp.agent.simd.Accumulator;
import omp.agent.simd.SimdLoop;
import omp.agent.simd.Vectoriser;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LabelNode;

/** An emitted loop, which goes to the vectoriser once its method is complete if it is simd. */
final class SimdRun {
  final LabelNode start = new LabelNode();
  final LabelNode body = new LabelNode();
  final LabelNode next = new LabelNode();
  final LabelNode exit = new LabelNode();

  private final Scope scope;
  private final Plan plan;
  private @Nullable SimdLoop loop;

  SimdRun(Scope scope, Plan plan) {
    this.scope = scope;
    this.plan = plan;
  }

  /** Whether the loop may be vectorised. With a condition that can be false, it never is. */
  static boolean suits(Plan plan) {
    Construct construct = plan.construct;
    boolean conditional = construct.clauses.has(ClauseKind.IF) && !construct.isOutlined();
    return construct.is(Leaf.SIMD)
        && construct.children.isEmpty()
        && !conditional
        && !construct.clauses.has(ClauseKind.ORDERED);
  }

  /** Notes what the loop's slots mean; the counter is null unless it is an int that steps by 1. */
  void register(@Nullable Local counter, Local stop, Collection<Local> linear) {
    List<Accumulator> reductions = new ArrayList<>();
    Set<Integer> kept = new HashSet<>();
    for (Local local : linear) {
      kept.add(local.slot);
    }
    for (Sharing sharing : plan.variables.values()) {
      if (sharing.reducesBits() && scope.storage(sharing.variable) instanceof Local local) {
        reductions.add(
            new Accumulator(
                local.slot, sharing.type, Objects.requireNonNull(sharing.reduction).operator));
      }
    }
    for (Variable variable : scope.flow.locals(plan.construct.body)) {
      Sharing sharing = plan.variables.get(variable);
      boolean writes =
          !scope.flow.writers(variable, plan.construct.body).isEmpty()
              && !plan.construct.counts(variable);
      boolean outlives =
          (sharing == null || sharing.kind == Sharing.Kind.SHARED)
              ? plan.isOuter(variable)
              : (sharing.isResult() && !sharing.reducesBits());
      Local local = writes && outlives ? scope.storage(variable).slot() : null;
      if (local != null) {
        kept.add(local.slot);
      }
    }
    Classes classes = scope.rewriting.classes;
    Predicate<FieldInsnNode> isPlain =
        new Predicate<>() {
          @Override
          public boolean test(FieldInsnNode field) {
            return classes.isPlain(field);
          }
        };
    loop =
        new SimdLoop(
            scope.flow.owner.name,
            scope.code.method,
            start,
            body,
            next,
            exit,
            counter == null ? -1 : counter.slot,
            stop.slot,
            reductions,
            kept,
            plan.construct.clauses.safelen,
            isPlain);
    scope.code.simdRuns.add(this);
  }

  void vectorise() {
    String outcome = Vectoriser.apply(Objects.requireNonNull(loop));
    if (suits(plan)) {
      scope.rewriting.simdOutcomes.put(plan, outcome);
    }
  }
}
