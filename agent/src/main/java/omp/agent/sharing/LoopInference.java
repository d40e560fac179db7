package omp.agent.sharing;

import java.util.BitSet;
import omp.agent.flow.Expressions;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import omp.agent.model.Leaf;
import omp.agent.scan.Construct;
import omp.agent.scan.Refused;
import omp.agent.sharing.Sharing.Kind;
import omp.internal.reduce.Operator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;

/** Finds the treatment under which a variable that no clause names gives a loop's serial result. */
final class LoopInference {
  private LoopInference() {}

  static void infer(Plan plan, Variable variable) {
    Construct loop = plan.construct;
    BitSet writers = plan.writers(variable);
    Sharing enclosing = plan.enclosingSharing(variable);
    boolean regionsCounter =
        enclosing != null
            && enclosing.counter
            && !plan.readsOuterValue(variable)
            && !writers.isEmpty();
    if (loop.isSerialLoop()) {
      if (!writers.isEmpty() && !plan.meetsShared(variable)) {
        inferReduction(plan, variable);
      }
    } else if (!loop.isOutlined() && !plan.meetsShared(variable) && !regionsCounter) {
      // Each thread has its own, as with a partial sum that a critical block adds up later.
      return;
    } else if (!writers.isEmpty()) {
      inferWritten(plan, variable, writers);
    } else if (loop.makesTasks()) {
      TaskInference.infer(plan, variable);
    } else {
      plan.add(variable, Kind.SHARED, "only read");
    }
    Sharing sharing = plan.variables.get(variable);
    if (sharing != null && sharing.isResult() && loop.clauses.has(ClauseKind.NOGROUP)) {
      throw new Refused(
          writers.nextSetBit(0),
          "with 'nogroup', nothing waits for the value of '" + sharing.name + "'",
          "drop 'nogroup', or write shared(" + sharing.name + ")");
    }
  }

  private static void inferWritten(Plan plan, Variable variable, BitSet writers) {
    Construct loop = plan.construct;
    BitSet unguarded = (BitSet) writers.clone();
    unguarded.andNot(plan.guarded);
    boolean carried = plan.readsOuterValue(variable);
    boolean usedAfter = plan.isUsedAfter(variable);
    if (!carried && !usedAfter && !writers.intersects(plan.taskBodies())) {
      plan.add(variable, Kind.PRIVATE, "assigned before it is read");
    } else if (unguarded.isEmpty() && (carried || !isReadUnguarded(plan, variable))) {
      if (!mayIgnoreLock(plan, variable, writers) || !inferReduction(plan, variable)) {
        plan.add(variable, Kind.SHARED, "written only under a guard");
      }
    } else if (inferReduction(plan, variable)) {
      return;
    } else if (!carried && !usedAfter) {
      plan.add(variable, Kind.PRIVATE, "assigned before it is read");
    } else if (!carried && !isWrittenByInnerTeam(plan, writers)) {
      plan.add(variable, Kind.PRIVATE, "never read before it is assigned; the last value is kept")
              .keepsLast =
          true;
    } else if (storesOneConstant(plan.flow, writers)) {
      plan.add(variable, Kind.SHARED, "only ever set to one constant").flag =
          !plan.isDeclaredShared(variable);
    } else if (plan.isDeclaredShared(variable) || loop.clauses.doacross > 0) {
      plan.add(
          variable,
          Kind.SHARED,
          loop.clauses.doacross > 0 ? "ordered by doacross" : "named in an enclosing shared");
    } else {
      String name = loop.nameOf(variable);
      throw new Refused(
          (unguarded.isEmpty() ? writers : unguarded).nextSetBit(0),
          "'" + name + "' carries a value from one iteration of " + loop.quoted() + " to the next",
          "write reduction(op:"
              + name
              + ") if it only accumulates, private("
              + name
              + ") or lastprivate("
              + name
              + ") if each iteration can have its own, linear("
              + name
              + ":step) if it grows evenly, or guard it with 'critical' or 'ordered'; shared("
              + name
              + ") lifts this check");
    }
  }

  private static boolean isReadUnguarded(Plan plan, Variable variable) {
    BitSet body = plan.construct.body;
    for (int i = body.nextSetBit(0); i >= 0; i = body.nextSetBit(i + 1)) {
      if (plan.flow.reads(i, variable) && !plan.guarded.get(i) && !plan.mentions.get(i)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether a variable under a lock may be reduced instead. That is right even if the lock lets
   * several threads in, as a semaphore or one lock for each row does. Nothing may look at the
   * variable before the loop has ended.
   */
  private static boolean mayIgnoreLock(Plan plan, Variable variable, BitSet writers) {
    Construct loop = plan.construct;
    Plan region = plan.outlined();
    BitSet catchers = plan.flow.graph.catchers(loop.anchor);
    for (int i = catchers.nextSetBit(0); i >= 0; i = catchers.nextSetBit(i + 1)) {
      if (i != loop.outermost().declared
          && plan.flow.readsBeforeWrite(variable, i, plan.flow.graph.all(), plan.mentions)) {
        return false;
      }
    }
    return region != null
        && region.parent == null
        && !region.construct.makesTasks()
        && region.taskBodies().isEmpty()
        && !region.construct.contains(Leaf.CANCEL)
        && !loop.clauses.has(ClauseKind.NOWAIT)
        && !plan.isDeclaredShared(variable)
        && !writers.intersects(Guards.excluding(loop));
  }

  private static boolean inferReduction(Plan plan, Variable variable) {
    Accumulation found = Accumulation.of(plan, variable);
    if (found == null) {
      return false;
    }
    Reduction reduction = new Reduction(found.operator);
    Sharing sharing =
        new Sharing(
            variable,
            found.type,
            plan.construct.nameOf(variable),
            Kind.REDUCTION,
            "only updated with " + reduction.symbol());
    sharing.reduction = reduction;
    plan.add(sharing);
    return true;
  }

  /** An inner team or task writes through a cell, where it cannot be told whether it did. */
  private static boolean isWrittenByInnerTeam(Plan plan, BitSet writers) {
    BitSet own = (BitSet) writers.clone();
    for (Construct inner : plan.construct.descendants()) {
      if (inner.isOutlined() && !inner.isLoop()) {
        own.andNot(inner.body);
      }
    }
    return !own.equals(writers);
  }

  private static boolean storesOneConstant(MethodFlow flow, BitSet writers) {
    int first = flow.stored(writers.nextSetBit(0));
    for (int i = writers.nextSetBit(0); i >= 0; i = writers.nextSetBit(i + 1)) {
      if (!isConstant(flow, flow.stored(i)) || !Expressions.same(flow, first, flow.stored(i))) {
        return false;
      }
    }
    return true;
  }

  static boolean isConstant(MethodFlow flow, int value) {
    if (Insns.boxes(flow.insn(value)) != null) {
      return isConstant(flow, flow.operand(value, 0));
    }
    // An enum constant, or Boolean.TRUE, is a static field of its own class.
    boolean namedConstant =
        flow.insn(value) instanceof FieldInsnNode field
            && field.getOpcode() == Opcodes.GETSTATIC
            && field.desc.equals("L" + field.owner + ";");
    return namedConstant
        || Insns.constant(flow.insn(value)) != null
        || flow.opcode(value) == Opcodes.ACONST_NULL;
  }

  /** Refuses an inferred result that depends on what other threads have done so far. */
  static void checkResults(Plan plan) {
    MethodFlow flow = plan.flow;
    for (Sharing result : plan.results()) {
      BitSet writers = result.named ? new BitSet() : plan.writers(result.variable);
      for (int store = writers.nextSetBit(0); store >= 0; store = writers.nextSetBit(store + 1)) {
        BitSet inputs = Expressions.tree(flow, store);
        inputs.or(Conditions.inputs(flow, plan.construct.body, store));
        for (Variable local : flow.locals(inputs)) {
          Sharing input = plan.variables.get(local);
          if (input != null && result.keepsLast && input.kind == Kind.REDUCTION && !input.inscan) {
            throw dependsOnPartial(store, result, input);
          } else if (input != null && input.flag && !storesOneConstant(flow, writers)) {
            throw dependsOnFlag(store, result, input);
          }
        }
      }
    }
  }

  /**
   * In {@code if (v > best) { best = v; where = i; }} under a reduction of {@code best}, each
   * thread tests its own copy, so the last assignment of {@code where} is not the winner's.
   */
  private static Refused dependsOnPartial(int store, Sharing result, Sharing partial) {
    return new Refused(
        store,
        "'"
            + result.name
            + "' depends on '"
            + partial.name
            + "', of which each thread has only its own part",
        "update both in a 'critical' block, or reduce them together with 'declare reduction'");
  }

  /** In {@code if (!found && hit) { found = true; where = i; }}, any hit may come first. */
  private static Refused dependsOnFlag(int store, Sharing result, Sharing flag) {
    return new Refused(
        store,
        "'" + result.name + "' depends on which iteration is the first to set '" + flag.name + "'",
        "for the first match, keep the least index with Math.min; if any order will do, write shared("
            + flag.name
            + ")");
  }

  /** Refuses {@code reduction(+:p)} on {@code p *= x}, and {@code min} on a maximum: slips all. */
  static void checkOperators(Plan plan) {
    for (Sharing sharing : plan.variables.values()) {
      Reduction named = sharing.named && sharing.reducesBits() ? sharing.reduction : null;
      Accumulation used = named == null ? null : Accumulation.of(plan, sharing.variable);
      if (named != null && used != null && used.operator == oppositeOf(named.operator)) {
        String symbol = new Reduction(used.operator).symbol();
        throw new Refused(
            plan.construct.marker,
            "'"
                + sharing.name
                + "' is reduced with "
                + named.symbol()
                + ", but the loop updates it with "
                + symbol,
            "write reduction(" + symbol + ":" + sharing.name + ")");
      }
    }
  }

  private static @Nullable Operator oppositeOf(Operator operator) {
    return switch (operator) {
      case SUM -> Operator.PRODUCT;
      case PRODUCT -> Operator.SUM;
      case MIN -> Operator.MAX;
      case MAX -> Operator.MIN;
      default -> null;
    };
  }
}
