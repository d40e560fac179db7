package omp.agent.rewrite;

import omp.agent.model.ClauseKind;
import omp.agent.model.Leaf;
import omp.agent.scan.Argument;
import omp.agent.scan.Clauses;
import omp.agent.scan.Construct;
import omp.agent.sharing.Plan;
import omp.internal.loop.Schedules;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The schedule and chunk with which a team's threads share a loop. */
final class LoopSchedule {
  /** Up to this many sections are dealt out in turn; more go to whichever thread is free. */
  private static final int FEW_SECTIONS = 2;

  final Constant kind;
  final Storage chunk;

  private LoopSchedule(int kind, Storage chunk) {
    this.kind = Constant.of(kind);
    this.chunk = chunk;
  }

  /** The value of a clause that takes an optional count. */
  static Storage countOf(Scope scope, Construct construct, ClauseKind clause) {
    Argument argument = construct.clauses.argument(clause);
    return argument == null ? Constant.ofLong(Schedules.NO_CHUNK) : scope.value(argument);
  }

  static LoopSchedule of(Scope scope, Plan plan, Iterations iterations, Storage end) {
    Construct construct = plan.construct;
    Clauses clauses = construct.clauses;
    Code code = scope.code;
    if (construct.is(Leaf.SECTIONS)) {
      return new LoopSchedule(
          plan.children.size() <= FEW_SECTIONS ? Schedules.STATIC : Schedules.DYNAMIC,
          Constant.ofLong(1));
    } else if (plan.oneThread) {
      end.load(code);
      return new LoopSchedule(Schedules.STATIC, atLeastOne(code));
    } else if (plan.scan != null) {
      return new LoopSchedule(Schedules.STATIC, Constant.ofLong(Schedules.NO_CHUNK));
    } else if (clauses.doacross > 0) {
      // A chunk is made of whole iterations of the loops that are dealt out.
      Argument chunk = clauses.argument(ClauseKind.SCHEDULE);
      (chunk == null ? Constant.ofLong(1) : scope.value(chunk)).load(code);
      if (clauses.collapse < clauses.doacross) {
        ((NestIterations) iterations).product(scope, clauses.collapse).load(code);
        code.op(Opcodes.LMUL);
      }
      return new LoopSchedule(Schedules.STATIC, atLeastOne(code));
    }
    int kind = Schedules.DEFAULT;
    kind = clauses.uses("staticSchedule") ? Schedules.STATIC : kind;
    kind = clauses.uses("dynamic") ? Schedules.DYNAMIC : kind;
    kind = clauses.uses("guided") ? Schedules.GUIDED : kind;
    kind = clauses.uses("auto") ? Schedules.AUTO : kind;
    kind = clauses.uses("runtime") ? Schedules.RUNTIME : kind;
    int modifier =
        clauses.uses("monotonic")
            ? Schedules.MONOTONIC
            : clauses.uses("nonmonotonic") ? Schedules.NONMONOTONIC : 0;
    return new LoopSchedule(kind | modifier, countOf(scope, construct, ClauseKind.SCHEDULE));
  }

  private static Local atLeastOne(Code code) {
    code.pushLong(1);
    code.callStatic("java/lang/Math", "max", "(JJ)J");
    return code.keep(Type.LONG_TYPE);
  }
}
