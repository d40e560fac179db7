package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import omp.agent.flow.MethodFlow;
import omp.agent.model.Leaf;
import omp.agent.model.Refusal;
import omp.agent.scan.Classes;
import omp.agent.scan.Construct;
import omp.agent.scan.Refused;
import omp.agent.scan.Scanner;
import omp.agent.sharing.Plan;
import omp.agent.sharing.Planner;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites one method. An outermost construct is rewritten whole or not at all: one that is refused
 * keeps its markers, whose own bodies then run it on one thread.
 */
final class MethodRewriter {
  private final MethodFlow flow;
  private final Classes classes;
  private final boolean strict;
  private final Outcomes outcomes;
  private final Scanner scanner;
  private final Map<Construct, Refusal> refusals = new LinkedHashMap<>();

  private boolean compact;

  MethodRewriter(MethodFlow flow, Classes classes, boolean strict, Outcomes outcomes) {
    this.flow = flow;
    this.classes = classes;
    this.strict = strict;
    this.outcomes = outcomes;
    scanner = new Scanner(flow, classes);
  }

  /** Replaces the method's code, and adds its outlined bodies to the class. */
  void rewrite() {
    for (Map.Entry<Construct, Refused> unreadable : scanner.unreadable.entrySet()) {
      refuse(unreadable.getKey(), unreadable.getValue());
    }
    while (!attempt()) {
      // Each failed attempt has refused one more construct, or found the code too large.
    }
    for (Map.Entry<Construct, Refusal> refusal : refusals.entrySet()) {
      if (!followsFromAnother(refusal.getKey())) {
        outcomes.refused(refusal.getKey(), refusal.getValue());
      }
    }
  }

  /** A part of a construct that could not be read seems to stand alone, which is no new fault. */
  private boolean followsFromAnother(Construct construct) {
    boolean isPart =
        construct.is(Leaf.SECTION)
            || construct.is(Leaf.SCAN)
            || construct.is(Leaf.DOACROSS)
            || construct.is(Leaf.CANCEL)
            || construct.is(Leaf.CANCELLATION_POINT);
    return isPart && !scanner.unreadable.isEmpty() && !scanner.unreadable.containsKey(construct);
  }

  private void refuse(Construct construct, Refused refused) {
    int line = flow.line(refused.at) > 0 ? flow.line(refused.at) : flow.line(construct.marker);
    refusals.putIfAbsent(
        construct.outermost(),
        new Refusal(
            Rewriting.fileOf(flow.owner),
            line,
            flow.line(construct.marker),
            refused.reason,
            refused.fix));
  }

  private boolean attempt() {
    Planner planner = new Planner(classes, scanner.outermost);
    Rewriting rewriting = new Rewriting(flow, classes);
    rewriting.compact = compact;
    List<Plan> plans = new ArrayList<>();
    Construct current = null;
    try {
      for (Construct construct : scanner.outermost) {
        current = construct;
        Plan plan = plan(planner, construct, rewriting);
        if (plan != null) {
          plans.add(plan);
          rewriting.add(plan);
        }
      }
      current = null;
      MethodNode written = rewriting.write(planner.escapes);
      if (!compact && (CodeSize.isHuge(written) || hasHuge(rewriting.outlined))) {
        compact = true;
        return false;
      }
      outcomes.replace(flow.method, written);
      flow.owner.methods.addAll(rewriting.outlined);
    } catch (Refused refused) {
      refuse(
          (current != null ? current : culprit(refused)).innermostAt(Math.max(0, refused.at)),
          refused);
      return false;
    }
    for (Plan plan : plans) {
      if (!refusals.containsKey(plan.construct)) {
        outcomes.rewritten(plan, rewriting.simdOutcomes);
      }
    }
    return true;
  }

  private static boolean hasHuge(List<MethodNode> methods) {
    for (MethodNode method : methods) {
      if (CodeSize.isHuge(method)) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Plan plan(Planner planner, Construct construct, Rewriting rewriting) {
    Refusal refusal = refusals.get(construct);
    if (refusal == null) {
      return planner.plan(construct);
    } else if (strict) {
      rewriting.forbid(construct.marker, refusal.message());
    }
    Plan onOneThread = strict ? null : planner.planOnOneThread(construct);
    rewriting.hasUnwoven |= onOneThread == null;
    return onOneThread;
  }

  /** The construct that holds a fault; outside all, only a task's sharing can have caused one. */
  private Construct culprit(Refused refused) {
    Construct tasks = null;
    for (Construct construct : scanner.outermost) {
      if (!refusals.containsKey(construct) && construct.extent.get(refused.at)) {
        return construct;
      } else if (!refusals.containsKey(construct)
          && (construct.makesTasks() || construct.contains(Leaf.TASK))) {
        tasks = construct;
      }
    }
    return Objects.requireNonNull(tasks, refused.reason);
  }
}
