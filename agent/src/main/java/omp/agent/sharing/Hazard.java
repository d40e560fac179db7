package omp.agent.sharing;

import java.util.Objects;
import omp.agent.flow.Expressions;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * A race that only the values of a run can prove. The fork tests for it, and keeps the loop on one
 * thread if it is there. Values are instructions of the body that are {@link #isKnownAtFork}.
 */
public final class Hazard {
  /** Keeps the fork's code small and quick. */
  private static final int MOST_PER_LOOP = 12;

  /** The variable to name in the warning. */
  public final String name;

  /** The collection or array that the loop changes. */
  public final int changed;

  /** An array that must not be the changed one if their elements meet; -1 for a collection. */
  public final int other;

  /** The distance between the two subscripts of an iteration, as a sum of products. */
  public final Term[] gap;

  /** How far both subscripts move in one iteration. */
  public final long stride;

  /** A constant times some values. */
  public static final class Term {
    public final long coefficient;
    public final int[] factors;

    Term(long coefficient, int... factors) {
      this.coefficient = coefficient;
      this.factors = factors;
    }
  }

  /** Equal for hazards of which one test finds both. */
  private final String identity;

  Hazard(String name, int changed, int other, Term[] gap, long stride, String identity) {
    this.name = name;
    this.changed = changed;
    this.other = other;
    this.gap = gap;
    this.stride = stride;
    this.identity = identity;
  }

  static Hazard ofCollection(Plan plan, String name, int value) {
    return new Hazard(
        name, value, -1, new Term[0], 0, Objects.requireNonNull(Expressions.key(plan.flow, value)));
  }

  static boolean hasRoom(Plan plan) {
    return plan.hazards.size() < MOST_PER_LOOP;
  }

  void addTo(Plan plan) {
    if (hasRoom(plan)) {
      plan.hazards.putIfAbsent(identity, this);
    }
  }

  /** Whether the value can be worked out before the loop, with no effect but an exception. */
  static boolean isKnownAtFork(Plan plan, int value) {
    MethodFlow flow = plan.flow;
    AbstractInsnNode insn = flow.insn(value);
    Variable variable = flow.variable(value);
    if (Insns.constant(insn) != null) {
      return true;
    } else if (variable != null) {
      Sharing sharing = plan.variables.get(variable);
      // Reading a static field of another class could initialise that class.
      boolean foreign =
          variable.field != null
              && variable.base == null
              && !variable.field.owner.equals(flow.owner.name);
      return Insns.readsVariable(insn)
          && !foreign
          && (sharing == null || sharing.kind == Sharing.Kind.SHARED)
          && flow.writers(variable, plan.construct.extent).isEmpty()
          && (variable.base == null || isKnownAtFork(plan, flow.operand(value, 0)));
    }
    boolean known =
        Insns.isArithmetic(insn)
            || Insns.loadsElement(insn)
            || insn.getOpcode() == Opcodes.ARRAYLENGTH;
    for (int operand : flow.operands(value)) {
      known = known && isKnownAtFork(plan, operand);
    }
    return known;
  }
}
