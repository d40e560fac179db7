package omp.agent.sharing;

import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import omp.agent.flow.Expressions;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.scan.Classes;
import omp.agent.scan.Construct;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the arrays that a loop only counts in, as in {@code bins[bin]++}. Each thread may count in
 * a copy and add that up at the end: integer sums have no order, and nothing looks at them sooner.
 */
public final class Tallies {
  private Tallies() {}

  static void find(Plan plan, Classes classes) {
    Construct loop = plan.construct;
    if (!loop.children.isEmpty() || loop.makesTasks()) {
      return;
    }
    MethodFlow flow = plan.flow;
    Set<Variable> examined = new HashSet<>();
    Callees callees = null;
    for (int i = plan.scatters.nextSetBit(0); i >= 0; i = plan.scatters.nextSetBit(i + 1)) {
      int load = flow.operand(i, 0);
      Variable array = flow.variable(load);
      if (array != null
          && (flow.opcode(i) == Opcodes.IASTORE || flow.opcode(i) == Opcodes.LASTORE)
          && isReadableAtStart(plan, load, array)
          && examined.add(array)) {
        callees = callees != null ? callees : Callees.of(loop, classes);
        if (!mayReplace(callees, array) && isOnlyAddedTo(plan, callees, array, flow.opcode(i))) {
          plan.tallies.put(array, flow.result(load).asType());
        }
      }
    }
  }

  /** The variables through which the body may use a tallied array of the type unawares. */
  public static Set<Variable> otherNames(Plan plan, Type type) {
    MethodFlow flow = plan.flow;
    BitSet body = plan.construct.body;
    Set<Variable> names = new LinkedHashSet<>();
    for (int i = body.nextSetBit(0); i >= 0; i = body.nextSetBit(i + 1)) {
      Variable array = flow.variable(i);
      if (array != null
          && !plan.tallies.containsKey(array)
          && isReadableAtStart(plan, i, array)
          && flow.result(i).asType().equals(type)) {
        names.add(array);
      }
    }
    return names;
  }

  private static boolean isReadableAtStart(Plan plan, int load, Variable array) {
    return (array.base == null || plan.flow.isThis(array.base))
        && Hazard.isKnownAtFork(plan, load)
        && plan.flow.result(load).asType().getSort() == Type.ARRAY;
  }

  /** A thread reads the field once, so it would miss an array that a method makes on demand. */
  private static boolean mayReplace(Callees callees, Variable array) {
    return array.field != null
        && (callees.incomplete || callees.userOf(array.field, false) != null);
  }

  private static boolean isOnlyAddedTo(
      Plan plan, Callees callees, Variable array, int storeOpcode) {
    MethodFlow flow = plan.flow;
    BitSet body = plan.construct.body;
    BitSet additions = new BitSet();
    BitSet later = new BitSet();
    Set<String> indices = new HashSet<>();
    for (int i = plan.scatters.nextSetBit(0); i >= 0; i = plan.scatters.nextSetBit(i + 1)) {
      Update update = flow.opcode(i) == storeOpcode ? Update.ending(flow, i) : null;
      if (update != null && flow.reads(flow.operand(i, 0), array) && update.onlyAdds(flow)) {
        additions.or(update.loads);
        additions.set(flow.operand(i, 0));
        additions.set(flow.operand(update.loads.nextSetBit(0), 0));
        later.or(flow.graph.reach(i, body));
        indices.add(Expressions.key(flow, flow.operand(i, 1)));
      } else if (flow.reads(flow.operand(i, 0), array)) {
        return false;
      }
    }
    int loadOpcode = storeOpcode - Opcodes.IASTORE + Opcodes.IALOAD;
    boolean callsLater = false;
    for (int i = body.nextSetBit(0); i >= 0; i = body.nextSetBit(i + 1)) {
      boolean otherUse =
          flow.reads(i, array) && flow.opcode(flow.consumer(i)) != Opcodes.ARRAYLENGTH;
      // Under another name for the array, an iteration could use the element that it has changed.
      boolean sameElement =
          (flow.opcode(i) == loadOpcode || (flow.opcode(i) == storeOpcode && !plan.scatters.get(i)))
              && later.get(i)
              && indices.contains(Expressions.key(flow, flow.operand(i, 1)));
      if (!additions.get(i) && (otherUse || sameElement)) {
        return false;
      }
      callsLater |= later.get(i) && Insns.calls(flow.insn(i)) && !Insns.callsMath(flow.insn(i));
    }
    return !callsLater || !mayUseElements(callees, loadOpcode, storeOpcode);
  }

  private static boolean mayUseElements(Callees callees, int loadOpcode, int storeOpcode) {
    for (MethodNode method : callees.methods) {
      for (AbstractInsnNode insn : method.instructions) {
        if (insn.getOpcode() == loadOpcode || insn.getOpcode() == storeOpcode) {
          return true;
        }
      }
    }
    return callees.incomplete;
  }
}
