package omp.agent.sharing;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import omp.agent.flow.Expressions;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import omp.agent.model.Directive;
import omp.agent.model.Leaf;
import omp.agent.scan.Construct;
import omp.agent.scan.Item;
import omp.agent.scan.Refused;
import omp.agent.sharing.Sharing.Kind;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * A loop that the scan directive cuts into an input phase, which updates the scanned variables, and
 * a phase that uses them. Each thread first adds up the input of its share; then, knowing the total
 * of the shares before it, it goes through the share again.
 */
public final class Scan {
  public final boolean inclusive;

  /** The code before the directive, and the code after it. */
  public final BitSet before;

  public final BitSet after;

  /** The instruction of the directive. */
  public final int marker;

  /** Whether the input phase has no effect and can run twice. If not, its values are buffered. */
  public boolean repeatsInput;

  private Scan(Construct loop, Construct directive) {
    inclusive = directive.directive == Directive.SCAN_INCLUSIVE;
    marker = directive.marker;
    BitSet allowed = (BitSet) loop.body.clone();
    allowed.clear(marker);
    before = loop.flow.graph.reach(loop.entry, allowed);
    after = loop.flow.graph.reach(marker + 1, allowed);
  }

  /** The scan of a loop; null if it has none, or if one thread runs the whole loop. */
  static @Nullable Scan of(Plan plan) {
    Construct loop = plan.construct;
    Construct directive = findDirective(plan);
    if (directive == null) {
      return null;
    }
    Scan scan = new Scan(loop, directive);
    if (scan.before.intersects(scan.after)) {
      throw new Refused(
          scan.marker,
          "'scan' is not reached exactly once in every iteration",
          "put it directly in the loop's body, with no continue before it");
    }
    if (loop.isSerialLoop()) {
      return null;
    }
    scan.checkUpdatesAreInput(plan);
    boolean primitives = true;
    boolean onlyScans = true;
    for (Sharing result : plan.results()) {
      primitives &= !result.inscan || result.reducesBits();
      onlyScans &= result.inscan;
    }
    boolean carries = scan.carriesLocals(plan);
    scan.repeatsInput = scan.isPure(plan, scan.input()) && (scan.inclusive || !carries);
    plan.oneThread =
        !primitives
            || !onlyScans
            || (!scan.repeatsInput && (carries || scan.inputUsesTotal(plan)))
            || (!scan.inclusive && scan.carriesHeap(plan));
    return plan.oneThread ? null : scan;
  }

  private BitSet input() {
    return inclusive ? before : after;
  }

  /** The first pass would miss an update in the other phase. */
  private void checkUpdatesAreInput(Plan plan) {
    for (Sharing result : plan.results()) {
      int store = plan.flow.writers(result.variable, inclusive ? after : before).nextSetBit(0);
      if (result.inscan && store >= 0) {
        throw new Refused(
            store,
            "'"
                + result.name
                + "' is updated "
                + (inclusive ? "after 'scan inclusive'" : "before 'scan exclusive'"),
            "put its updates before 'scan inclusive', or after 'scan exclusive'");
      }
    }
  }

  /** As in {@code out[n++] = x}. In the first pass, the variable is not yet the running total. */
  private boolean inputUsesTotal(Plan plan) {
    MethodFlow flow = plan.flow;
    BitSet input = input();
    for (int i = input.nextSetBit(0); i >= 0; i = input.nextSetBit(i + 1)) {
      AbstractInsnNode insn = flow.insn(i);
      boolean keeps =
          Insns.storesHeap(insn) || Insns.storesLocal(insn) || Expressions.isCallStatement(flow, i);
      if (keeps && !isScanned(plan, i)) {
        BitSet sources = Expressions.tree(flow, i);
        sources.or(Conditions.inputs(flow, input, i));
        sources.andNot(plan.mentions);
        for (int s = sources.nextSetBit(0); s >= 0; s = sources.nextSetBit(s + 1)) {
          if (isScanned(plan, s)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean isScanned(Plan plan, int access) {
    Sharing sharing = plan.variables.get(plan.flow.variable(access));
    return sharing != null && sharing.inscan;
  }

  /** Whether the code after the directive reads an array or field that the code before it wrote. */
  private boolean carriesHeap(Plan plan) {
    return !Collections.disjoint(shapes(plan, before, true), shapes(plan, after, false));
  }

  /** Fields go by name, and elements by the path to their array; unknown paths count as one. */
  private static Set<String> shapes(Plan plan, BitSet phase, boolean stores) {
    Subscripts indexes = new Subscripts(plan, 0);
    Set<String> shapes = new HashSet<>();
    for (int i = phase.nextSetBit(0); i >= 0; i = phase.nextSetBit(i + 1)) {
      AbstractInsnNode insn = plan.flow.insn(i);
      boolean accesses = stores ? Insns.storesHeap(insn) : Insns.loadsHeap(insn);
      if (accesses && !plan.mentions.get(i) && !plan.flow.probes.get(i)) {
        Address address = Address.of(plan, indexes, i);
        shapes.add(
            insn instanceof FieldInsnNode field
                ? field.name
                : address == null ? "[]" : address.shape);
      }
    }
    return shapes;
  }

  private static @Nullable Construct findDirective(Plan plan) {
    Construct loop = plan.construct;
    Construct directive = null;
    for (Construct child : loop.children) {
      if (child.is(Leaf.SCAN) && directive != null) {
        throw new Refused(
            child.marker, "the loop has more than one 'scan'", "list all variables in one");
      }
      directive = child.is(Leaf.SCAN) ? child : directive;
    }
    for (Sharing sharing : plan.variables.values()) {
      if (sharing.inscan
          && (directive == null
              || !directive.clauses.names(ClauseKind.REDUCTION, sharing.variable))) {
        throw new Refused(
            loop.marker,
            "'" + sharing.name + "' is an inscan reduction, but no 'scan' in the loop names it",
            "add 'scan inclusive(" + sharing.name + ")' after its update");
      }
    }
    if (directive == null) {
      return null;
    }
    for (Item item : directive.clauses.items(ClauseKind.REDUCTION)) {
      Sharing sharing = plan.variables.get(item.variable);
      if (item.variable != null && (sharing == null || !sharing.inscan)) {
        String name = plan.flow.nameOf(item.variable, item.access);
        throw new Refused(
            directive.marker,
            "'scan' names '" + name + "', which is no inscan reduction of the loop",
            "add reduction(inscan, +:" + name + ") to the loop");
      }
    }
    if (loop.is(Leaf.DISTRIBUTE) || loop.makesTasks() || loop.clauses.has(ClauseKind.ORDERED)) {
      throw new Refused(
          loop.marker,
          "an inscan reduction cannot be ordered, or dealt to teams or tasks",
          "use it on a plain 'for' or 'parallel for'");
    }
    return directive;
  }

  /** Whether the code after the directive reads a local that the code before it wrote. */
  private boolean carriesLocals(Plan plan) {
    for (Variable local : plan.flow.locals(before)) {
      Sharing sharing = plan.variables.get(local);
      boolean scanned = sharing != null && sharing.inscan;
      if (!scanned
          && !plan.flow.writers(local, before).isEmpty()
          && plan.flow.readsBeforeWrite(local, marker + 1, after, plan.mentions)) {
        return true;
      }
    }
    return false;
  }

  private boolean isPure(Plan plan, BitSet phase) {
    MethodFlow flow = plan.flow;
    for (int i = phase.nextSetBit(0); i >= 0; i = phase.nextSetBit(i + 1)) {
      Variable variable = flow.variable(i);
      Sharing sharing = variable == null ? null : plan.variables.get(variable);
      boolean own =
          variable != null
              && (sharing != null
                  ? sharing.inscan || (sharing.kind == Kind.PRIVATE && !sharing.named)
                  : !plan.isOuter(variable) || plan.construct.counts(variable));
      boolean writes = Insns.storesHeap(flow.insn(i)) || Insns.storesLocal(flow.insn(i));
      boolean calls = Insns.calls(flow.insn(i)) && !Insns.callsMath(flow.insn(i));
      if (!plan.mentions.get(i) && !flow.probes.get(i) && (calls || (writes && !own))) {
        return false;
      }
    }
    return true;
  }
}
