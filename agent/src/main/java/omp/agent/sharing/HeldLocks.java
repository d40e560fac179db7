package omp.agent.sharing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import omp.agent.flow.Expressions;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.scan.Classes;
import omp.agent.scan.Construct;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Decides whether a body may need a monitor or lock that its own method holds. Other threads would
 * wait for it for ever, so in doubt the answer is yes: that costs only the parallelism.
 */
final class HeldLocks {
  private HeldLocks() {}

  static boolean neededBy(Construct construct, Classes classes) {
    MethodFlow flow = construct.flow;
    boolean isSynchronized = (flow.method.access & Opcodes.ACC_SYNCHRONIZED) != 0;
    List<Integer> held = heldAt(flow, construct.anchor);
    if (!isSynchronized && held.isEmpty()) {
      return false;
    }
    BitSet body = construct.body;
    for (int i = body.nextSetBit(0); i >= 0; i = body.nextSetBit(i + 1)) {
      int effect = Guards.effect(flow.insn(i));
      if (effect < 0
          || (effect > 0
              && flow.insn(i) instanceof MethodInsnNode attempt
              && attempt.name.startsWith("try"))) {
        continue;
      }
      boolean locks = effect > 0;
      // The JDK's code is not looked into: Vector, Hashtable and others lock themselves.
      boolean callsPlatform =
          flow.insn(i) instanceof MethodInsnNode call && Classes.isPlatform(call.owner);
      for (int operand : locks || callsPlatform ? flow.operands(i) : new int[0]) {
        if (isHeld(flow, operand, held, isSynchronized)
            || (locks && operand == flow.operand(i, 0) && !isDistinct(flow, operand))) {
          return true;
        }
      }
    }
    Callees callees = Callees.of(construct, classes);
    for (MethodNode callee : callees.methods) {
      if (takesALock(callee)) {
        return true;
      }
    }
    return callees.incomplete;
  }

  /** The values that the method may have locked on its way to the instruction. */
  private static List<Integer> heldAt(MethodFlow flow, int index) {
    List<Integer> held = new ArrayList<>();
    for (int i = 0; i < flow.graph.size(); i++) {
      if (Guards.effect(flow.insn(i)) > 0
          && flow.isReachable(i)
          && flow.graph.reach(i, flow.graph.all()).get(index)) {
        held.add(flow.operand(i, 0));
      }
    }
    return held.isEmpty() || Guards.underLock(flow, 0, flow.graph.all(), true).get(index)
        ? held
        : List.of();
  }

  private static boolean isHeld(
      MethodFlow flow, int value, List<Integer> held, boolean isSynchronized) {
    for (int lock : held) {
      if (Expressions.same(flow, origin(flow, lock), origin(flow, value))) {
        return true;
      }
    }
    return isSynchronized && flow.isThis(flow.variable(origin(flow, value)));
  }

  /** The expression that a value was copied from, through locals. */
  private static int origin(MethodFlow flow, int value) {
    int source = flow.stored(flow.definition(value));
    return Insns.loadsLocal(flow.insn(value)) && source >= 0 && source != value
        ? origin(flow, source)
        : value;
  }

  /** Whether it is an object of its own, or one that a field or an array keeps for locking. */
  private static boolean isDistinct(MethodFlow flow, int value) {
    AbstractInsnNode source = flow.insn(origin(flow, value));
    return source.getOpcode() == Opcodes.NEW
        || source.getOpcode() == Opcodes.NEWARRAY
        || Insns.loadsHeap(source);
  }

  private static boolean takesALock(MethodNode method) {
    for (AbstractInsnNode insn : method.instructions) {
      if (Guards.effect(insn) > 0) {
        return true;
      }
    }
    return (method.access & Opcodes.ACC_SYNCHRONIZED) != 0;
  }
}
