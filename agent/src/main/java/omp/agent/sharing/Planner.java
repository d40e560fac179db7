package omp.agent.sharing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import omp.agent.flow.Insns;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import omp.agent.model.Directive;
import omp.agent.model.Leaf;
import omp.agent.scan.Classes;
import omp.agent.scan.ClauseCall;
import omp.agent.scan.Construct;
import omp.agent.scan.Nesting;
import omp.agent.scan.Refused;
import omp.agent.sharing.Sharing.Kind;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;

/** Plans the constructs of one method, from the outside in. */
public final class Planner {
  /** The variables of the method itself that its tasks share, with where they may. */
  public final Map<Variable, BitSet> escapes = new LinkedHashMap<>();

  private final Classes classes;
  private final BitSet mentions = new BitSet();

  public Planner(Classes classes, List<Construct> outermost) {
    this.classes = classes;
    for (Construct construct : outermost) {
      mentions.or(construct.clauses.scaffolding);
      for (Construct inner : construct.descendants()) {
        mentions.or(inner.clauses.scaffolding);
      }
    }
  }

  /** The plan of an outermost construct and all inside it. Throws {@link Refused}. */
  public Plan plan(Construct construct) {
    Nesting.check(construct);
    for (Construct inner : construct.descendants()) {
      Nesting.check(inner);
    }
    Plan plan = plan(construct, null);
    Escapes.find(plan, escapes);
    return plan;
  }

  /**
   * The plan for a refused orphaned loop: one thread of the calling team runs it all. Null if the
   * other threads would miss a value that it leaves in a local.
   */
  public @Nullable Plan planOnOneThread(Construct loop) {
    Plan plan = new Plan(loop, null, mentions);
    boolean fits = loop.is(Leaf.FOR) && !loop.forks() && loop.isLoop() && loop.children.isEmpty();
    for (Variable local : loop.flow.locals(loop.body)) {
      fits &= loop.counts(local) || plan.writers(local).isEmpty() || !plan.isUsedAfter(local);
    }
    plan.oneThread = true;
    return fits ? plan : null;
  }

  private Plan plan(Construct construct, @Nullable Plan parent) {
    Plan plan = new Plan(construct, parent, mentions);
    plan.guarded = Guards.within(construct);
    NamedVariables.read(plan, classes);
    if (construct.isOutlined() || construct.isLoop() || construct.is(Leaf.SECTIONS)) {
      plan.footprint = Footprint.of(construct, classes);
      planUnnamed(plan);
    }
    if (construct.isLoop()) {
      plan.scan = Scan.of(plan);
    }
    if (construct.isLoop() && !construct.isSerialLoop()) {
      LoopInference.checkResults(plan);
      LoopInference.checkOperators(plan);
      HeapRaces.check(plan, classes);
      if (!plan.scatters.isEmpty()) {
        Tallies.find(plan, classes);
      }
    }
    if (construct.isOutlined()) {
      checkFinalFields(construct);
      checkTypesAreAccessible(plan);
      plan.needsHeldLock = HeldLocks.neededBy(construct, classes);
    }
    for (Construct child : construct.children) {
      plan.children.add(plan(child, plan));
    }
    if (construct.directive == Directive.PARALLEL && !construct.children.isEmpty()) {
      plan.anyTeamSize = TeamSizeUse.isNone(plan, classes);
    }
    return plan;
  }

  private static void planUnnamed(Plan plan) {
    Construct construct = plan.construct;
    boolean synchronises = Guards.synchronises(construct);
    for (Variable variable : usedFromOutside(plan)) {
      if (!plan.variables.containsKey(variable)
          && !construct.counts(variable)
          && !applyDefault(plan, variable)) {
        if (construct.is(Leaf.TASK)) {
          TaskInference.infer(plan, variable);
        } else if (construct.isLoop()) {
          LoopInference.infer(plan, variable);
        } else if (construct.forks()) {
          RegionInference.infer(plan, variable);
        }
      }
      Sharing sharing = plan.variables.get(variable);
      if (sharing != null && sharing.kind == Kind.SHARED) {
        sharing.stable = !sharing.written && !synchronises && !construct.makesTasks();
      }
    }
  }

  /** The outer locals, and the fields that a construct around has made private. */
  private static List<Variable> usedFromOutside(Plan plan) {
    Construct construct = plan.construct;
    List<Variable> used = new ArrayList<>();
    BitSet code = construct.body;
    for (int i = code.nextSetBit(0); i >= 0; i = code.nextSetBit(i + 1)) {
      Variable variable = plan.flow.variable(i);
      if (variable != null
          && !plan.flow.probes.get(i)
          && !used.contains(variable)
          && (variable.isLocal() ? plan.isOuter(variable) : isPrivateAround(plan, variable))) {
        used.add(variable);
      }
    }
    return used;
  }

  private static boolean isPrivateAround(Plan plan, Variable field) {
    for (Plan outer = plan.parent; outer != null; outer = outer.parent) {
      Sharing sharing = outer.variables.get(field);
      if (sharing != null && sharing.kind != Kind.SHARED) {
        return true;
      }
    }
    return false;
  }

  /**
   * Applies a default clause other than shared; false if there is none that concerns the variable.
   */
  private static boolean applyDefault(Plan plan, Variable variable) {
    Construct construct = plan.construct;
    ClauseCall clause = construct.clauses.find(ClauseKind.DEFAULT);
    if (clause == null
        || clause.method.equals("defaultShared")
        || isPredetermined(plan, variable)) {
      return false;
    }
    String name = construct.nameOf(variable);
    if (clause.method.equals("defaultNone")) {
      throw new Refused(
          construct.marker,
          "'" + name + "' is named in no clause, and the default is none",
          "add shared(" + name + "), private(" + name + ") or a reduction");
    }
    plan.add(
        variable,
        Kind.PRIVATE,
        clause.method.equals("defaultPrivate") ? "default(private)" : "default(firstprivate)");
    return true;
  }

  /** Whether the user cannot, or in OpenMP need not, name the variable in a clause. */
  private static boolean isPredetermined(Plan plan, Variable variable) {
    Construct construct = plan.construct;
    boolean inHeader =
        construct.isLoop() && !plan.flow.writers(variable, construct.levels.get(0).init).isEmpty();
    BitSet uses = (BitSet) construct.body.clone();
    for (Construct inner : construct.descendants()) {
      if (inner.counts(variable)) {
        return true;
      } else if (inner.clauses.names(ClauseKind.PRIVATE, variable)) {
        uses.andNot(inner.extent);
        uses.andNot(inner.clauses.scaffolding);
      }
    }
    return plan.flow.isThis(variable) || inHeader || !plan.flow.locals(uses).contains(variable);
  }

  /**
   * An outlined body casts what it is handed, and {@code var} can give a local any class at all.
   */
  private void checkTypesAreAccessible(Plan plan) {
    for (Sharing sharing : plan.variables.values()) {
      Type element = Reduction.elementOf(sharing.type);
      if (element.getSort() == Type.OBJECT
          && classes.isHiddenFrom(plan.flow.owner, element.getInternalName())) {
        throw new Refused(
            plan.construct.marker,
            "the type of '"
                + sharing.name
                + "', "
                + element.getClassName()
                + ", is not accessible here",
            "declare it with a public class or interface in place of 'var'");
      }
    }
  }

  private void checkFinalFields(Construct construct) {
    for (int i = construct.body.nextSetBit(0); i >= 0; i = construct.body.nextSetBit(i + 1)) {
      if (construct.flow.insn(i) instanceof FieldInsnNode field
          && Insns.storesField(field)
          && classes.isFinal(field)) {
        throw new Refused(
            i,
            "the final field '" + field.name + "' is assigned inside " + construct.quoted(),
            "assign a local there, and the field after the construct");
      }
    }
  }
}
