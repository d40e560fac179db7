package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.List;
import omp.agent.flow.MethodFlow;
import omp.agent.model.ClauseKind;
import omp.agent.model.Leaf;
import omp.agent.scan.Construct;
import omp.agent.scan.Level;
import omp.agent.sharing.Plan;
import omp.agent.sharing.Sharing;
import omp.internal.link.Lowered;
import omp.internal.team.SiteFlags;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Links a construct to the runtime's constant description of it. */
final class CallSites {
  private CallSites() {}

  /** The site of a construct that has no body of its own to run. */
  static Local of(Scope scope, Plan plan) {
    return of(scope, plan, 0, null);
  }

  static Local of(Scope scope, Plan plan, int flags, @Nullable Outline body) {
    MethodFlow flow = scope.flow;
    Construct construct = plan.construct;
    Type site = Link.REGIONS.parameter("barrier", 1);
    String name =
        construct.directive.spelling().replace(' ', '_').replace('(', '_').replace(")", "");
    String description =
        Lowered.FORMAT
            + ";"
            + (body == null ? flags : flags | body.convention())
            + ";"
            + flow.line(construct.marker)
            + ";"
            + flow.method.name
            + ";"
            + Rewriting.fileOf(flow.owner);
    List<Object> arguments = new ArrayList<>(List.of(description));
    if (body != null) {
      arguments.add(body.handle());
    }
    scope.code.add(
        new InvokeDynamicInsnNode(
            name,
            "()" + site,
            Link.SITES.bootstrap(body == null ? "site" : "outlined"),
            arguments.toArray()));
    return scope.code.keep(site);
  }

  /** What the runtime may assume about the body, and what it must see to. */
  static int flags(Plan plan) {
    Construct construct = plan.construct;
    boolean plain = !construct.clauses.has(ClauseKind.COPYIN);
    int flags = 0;
    for (Sharing sharing : plan.variables.values()) {
      // Copy constructors and declared reductions are the user's code too.
      boolean runsUsersCode =
          (sharing.copy != Sharing.Copy.SAME_OBJECT && !isPrimitiveArray(sharing.type))
              || (sharing.reduction != null && sharing.reduction.declared != null);
      plain &= !runsUsersCode;
      flags |= sharing.isResult() ? SiteFlags.RESULTS : 0;
      flags |= sharing.carriesState() ? SiteFlags.CARRIES_STATE : 0;
      flags |=
          sharing.reduction != null && sharing.reduction.declared != null ? SiteFlags.DECLARED : 0;
      flags |= sharing.keepsLast ? SiteFlags.MONOTONIC : 0;
      flags |= sharing.rounds() && !plan.oneThread ? SiteFlags.ROUNDING : 0;
      flags |= sharing.needsOrder() && !plan.oneThread ? SiteFlags.IN_ORDER : 0;
    }
    for (Level level : construct.levels) {
      plain &= !level.iterates();
      flags |= level.varies ? SiteFlags.MONOTONIC : 0;
    }
    flags |= plain && plan.footprint.selfContained ? SiteFlags.SELF_CONTAINED : 0;
    flags |= plain && plan.footprint.callsNothing ? SiteFlags.CALLS_NOTHING : 0;
    flags |= plain && plan.footprint.straight && construct.isLoop() ? SiteFlags.STRAIGHT : 0;
    flags |= plan.needsHeldLock ? SiteFlags.SERIAL : 0;
    flags |= plan.anyTeamSize ? SiteFlags.ANY_TEAM_SIZE : 0;
    flags |= plan.scan != null ? SiteFlags.SCAN : 0;
    flags |=
        construct.contains(Leaf.CANCEL) || construct.contains(Leaf.CANCELLATION_POINT)
            ? SiteFlags.CANCELLABLE
            : 0;
    if (construct.clauses.has(ClauseKind.ORDERED)) {
      flags |=
          SiteFlags.MONOTONIC
              | (construct.clauses.doacross > 0 ? SiteFlags.DOACROSS : SiteFlags.ORDERED);
    }
    return flags;
  }

  private static boolean isPrimitiveArray(Type type) {
    return type.getSort() == Type.ARRAY && type.getElementType().getSort() != Type.OBJECT;
  }
}
