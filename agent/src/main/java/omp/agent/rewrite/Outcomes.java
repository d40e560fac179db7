package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import omp.agent.model.Leaf;
import omp.agent.model.Refusal;
import omp.agent.scan.Construct;
import omp.agent.sharing.Plan;
import omp.agent.sharing.Sharing;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodNode;

/**
 * What has become of a class's methods and constructs so far. The compiler copies {@code finally}
 * blocks and initialisers, so one construct of the source may be met several times; it is told
 * once.
 */
final class Outcomes {
  private final Map<String, Refusal> refusals = new LinkedHashMap<>();
  private final Set<String> report = new LinkedHashSet<>();

  /**
   * Kept apart until the end, since the analysis of one method reads the original code of others.
   */
  private final Map<MethodNode, MethodNode> replacements = new HashMap<>();

  void replace(MethodNode original, MethodNode written) {
    replacements.put(original, written);
  }

  void refused(Construct construct, Refusal refusal) {
    refused(refusal);
    report.add(heading(construct) + "refused, left serial: " + refusal.cause());
  }

  void refused(Refusal refusal) {
    refusals.putIfAbsent(refusal.message(), refusal);
  }

  void rewritten(Plan plan, Map<Plan, String> simdOutcomes) {
    Construct construct = plan.construct;
    if (construct.isOutlined() || construct.isLoop() || !plan.variables.isEmpty()) {
      StringJoiner line = new StringJoiner("; ", heading(construct), "");
      for (Sharing sharing : plan.variables.values()) {
        line.add(sharing.toString());
      }
      for (int i = plan.scatters.nextSetBit(0); i >= 0; i = plan.scatters.nextSetBit(i + 1)) {
        line.add(
            "the update at line "
                + construct.flow.line(i)
                + (plan.talliedAt(i) != null
                    ? " is atomic, or in a copy of a small array"
                    : " is atomic")
                + " (iterations may pick the same place)");
      }
      if (construct.is(Leaf.SIMD)) {
        line.add(
            simdOutcomes.getOrDefault(
                plan,
                "not vectorised: it is ordered or conditional, or has another construct inside"));
      }
      line.add(
          plan.needsHeldLock
              ? "rewritten, on one thread: it may need a lock that its method holds"
              : plan.oneThread
                  ? "rewritten, on one thread: its scan cannot be split"
                  : "rewritten");
      report.add(line.toString());
    }
    for (Plan child : plan.children) {
      rewritten(child, simdOutcomes);
    }
  }

  private static String heading(Construct construct) {
    return Rewriting.fileOf(construct.flow.owner)
        + ":"
        + construct.flow.line(construct.marker)
        + ": "
        + construct.directive.spelling()
        + ": ";
  }

  /** Gives each rewritten method its new code. */
  void install() {
    for (Map.Entry<MethodNode, MethodNode> replacement : replacements.entrySet()) {
      MethodNode method = replacement.getKey();
      MethodNode written = replacement.getValue();
      method.instructions = written.instructions;
      method.tryCatchBlocks = written.tryCatchBlocks;
      method.localVariables = written.localVariables;
      method.visibleLocalVariableAnnotations = null;
      method.invisibleLocalVariableAnnotations = null;
      method.maxLocals = written.maxLocals;
      method.maxStack = written.maxStack;
    }
  }

  Rewritten result(byte @Nullable [] classFile) {
    return new Rewritten(classFile, new ArrayList<>(refusals.values()), new ArrayList<>(report));
  }
}
