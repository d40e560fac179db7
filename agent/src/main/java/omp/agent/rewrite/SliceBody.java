package omp.agent.rewrite;

import omp.agent.model.ClauseKind;
import omp.agent.scan.Construct;
import omp.agent.scan.Level;
import omp.agent.sharing.Plan;
import omp.agent.sharing.Sharing;
import omp.agent.sharing.Sharing.Kind;

/**
 * An outlined body that runs one slice and returns, so that the runtime calls it once for each.
 * Inside a loop that calls the runtime, C2 keeps fewer values in registers than in the serial loop.
 *
 * <pre>
 * reductions = what the last slice left in the results; run from(loop) .. to(loop); deposit;
 * </pre>
 */
final class SliceBody {
  private SliceBody() {}

  /** Whether slices are long, cheap to start, and pass nothing on but results. */
  static boolean suits(Plan plan) {
    Construct loop = plan.construct;
    boolean suits =
        loop.isLoop()
            && !mayHaveSmallChunks(loop)
            && !loop.clauses.has(ClauseKind.COPYIN)
            && !loop.clauses.has(ClauseKind.ORDERED)
            && !loop.clauses.has(ClauseKind.TASK_REDUCTION)
            && plan.scan == null
            && plan.tallies.isEmpty()
            && plan.escapes.isEmpty();
    for (Level level : loop.levels) {
      suits &= !level.varies;
    }
    for (Construct inner : loop.descendants()) {
      suits &= inner.isSerialLoop();
    }
    for (Sharing sharing : plan.variables.values()) {
      suits &= canStartAgain(sharing);
    }
    return suits;
  }

  private static boolean mayHaveSmallChunks(Construct loop) {
    return loop.clauses.argument(ClauseKind.SCHEDULE) != null
        || loop.clauses.argument(ClauseKind.DIST_SCHEDULE) != null
        || loop.clauses.uses("dynamic")
        || loop.clauses.uses("runtime");
  }

  private static boolean canStartAgain(Sharing sharing) {
    if (sharing.kind == Kind.PRIVATE) {
      return sharing.copy == Sharing.Copy.SAME_OBJECT
          && (sharing.written ? !sharing.startsWithOuter : !sharing.keepsLast);
    }
    return sharing.kind != Kind.LINEAR;
  }

  static void emit(Scope body, Plan plan, Iterations iterations, Local loop) {
    Code code = body.code;
    Privates privates = new Privates(body, plan).makeAll();
    Local results = plan.results().isEmpty() ? null : code.keepCall(Link.LOOPS, "results", loop);
    privates.resumeRun(results);
    Local from = code.keepCall(Link.LOOPS, "from", loop);
    privates.beginSlice(from);
    iterations.run(privates.scope, new Slices(code, from, code.keepCall(Link.LOOPS, "to", loop)));
    if (results != null) {
      privates.deposit(results);
    }
  }
}
