package omp.agent.rewrite;

import omp.agent.model.ClauseKind;
import omp.agent.model.Leaf;
import omp.agent.scan.Argument;
import omp.agent.scan.Construct;
import omp.agent.sharing.Plan;
import omp.internal.link.Cancellations;

/** The directives that govern no code. */
final class StandaloneEmitter {
  private StandaloneEmitter() {}

  static void emit(Scope scope, Plan plan) {
    Code code = scope.code;
    Construct construct = plan.construct;
    Local member = scope.member();
    switch (construct.directive) {
      case BARRIER -> code.call(Link.REGIONS, "barrier", member, CallSites.of(scope, plan));
      case TASKYIELD -> code.call(Link.TASKS, "taskyield", member, CallSites.of(scope, plan));
      case TASKWAIT -> new TaskEmitter(scope, plan).emitWait();
      case DOACROSS_SOURCE -> code.call(Link.LOOPS, "source", member);
      case DOACROSS_SINK -> code.call(Link.LOOPS, "sink", member, code.keep(Bits.WORDS));
      case CANCEL_PARALLEL, CANCELLATION_POINT_PARALLEL ->
          emitCancel(scope, plan, Cancellations.PARALLEL);
      case CANCEL_FOR, CANCELLATION_POINT_FOR -> emitCancel(scope, plan, Cancellations.FOR);
      case CANCEL_SECTIONS, CANCELLATION_POINT_SECTIONS ->
          emitCancel(scope, plan, Cancellations.SECTIONS);
      case CANCEL_TASKGROUP, CANCELLATION_POINT_TASKGROUP ->
          emitCancel(scope, plan, Cancellations.TASKGROUP);
      default -> throw new IllegalStateException("no emitter for " + construct.quoted());
    }
  }

  private static void emitCancel(Scope scope, Plan plan, int kind) {
    Local site = CallSites.of(scope, plan);
    if (plan.construct.is(Leaf.CANCEL)) {
      Argument condition = plan.construct.clauses.argument(ClauseKind.IF);
      scope.code.call(
          Link.CANCELLATIONS,
          "cancel",
          scope.member(),
          site,
          Constant.of(kind),
          condition == null ? Constant.of(true) : scope.value(condition));
    } else {
      scope.code.call(Link.CANCELLATIONS, "point", scope.member(), site, Constant.of(kind));
    }
  }
}
