package omp.agent.sharing;

import java.util.BitSet;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.scan.Classes;
import omp.agent.scan.Scanner;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * A static field, or a field of the receiver, that a method of the application updates in every
 * call with no guard: the count of a counter, the seed of a generator, a list that it adds to.
 */
final class CalleeUpdate {
  /** How many calls deep the search goes, which keeps the time to load a class bounded. */
  private static final int DEEPEST = 3;

  final FieldInsnNode field;

  private CalleeUpdate(FieldInsnNode field) {
    this.field = field;
  }

  boolean isStatic() {
    return field.getOpcode() <= Opcodes.PUTSTATIC;
  }

  static @Nullable CalleeUpdate find(MethodFlow flow, Classes classes, int call) {
    CalleeUpdate update = ofCall(flow, classes, call, DEEPEST);
    // A static field of another class may be private, and then no clause could lift the check.
    return update != null
            && update.isStatic()
            && !outermost(update.field.owner).equals(outermost(flow.owner.name))
        ? null
        : update;
  }

  private static String outermost(String className) {
    int nested = className.indexOf('$');
    return nested < 0 ? className : className.substring(0, nested);
  }

  private static @Nullable CalleeUpdate ofCall(
      MethodFlow flow, Classes classes, int index, int depth) {
    MethodInsnNode call = (MethodInsnNode) flow.insn(index);
    ClassNode owner = classes.find(classOfReceiver(flow, index));
    while (owner != null && Classes.declared(owner, call.name, call.desc) == null) {
      owner = owner.superName == null ? null : classes.find(owner.superName);
    }
    MethodNode method = owner == null ? null : Classes.declared(owner, call.name, call.desc);
    if (owner == null
        || method == null
        || !classes.showsPragmas(owner.name)
        || !isSuspect(method)) {
      return null;
    }
    MethodFlow callee = new MethodFlow(owner, method);
    // A constructor's receiver is new, and so is the caller's own.
    boolean hasReceiver = (method.access & Opcodes.ACC_STATIC) == 0 && !call.name.equals("<init>");
    for (int i = 0; i < callee.graph.size(); i++) {
      CalleeUpdate update = callee.isReachable(i) ? at(callee, classes, i, depth) : null;
      if (update != null
          && (hasReceiver || update.isStatic())
          && Conditions.of(callee, callee.graph.all(), i).isEmpty()) {
        return update;
      }
    }
    return null;
  }

  /** The class that was made for the variable, if this method shows it; else the declared one. */
  private static String classOfReceiver(MethodFlow flow, int index) {
    MethodInsnNode call = (MethodInsnNode) flow.insn(index);
    boolean virtual =
        call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE;
    return virtual
            && flow.insn(flow.stored(flow.definition(flow.operand(index, 0))))
                instanceof TypeInsnNode creation
            && creation.getOpcode() == Opcodes.NEW
        ? creation.desc
        : call.owner;
  }

  private static @Nullable CalleeUpdate at(MethodFlow flow, Classes classes, int index, int depth) {
    AbstractInsnNode insn = flow.insn(index);
    if (Insns.storesField(insn)) {
      BitSet all = flow.graph.all();
      return Update.in(flow, all, index) != null ? of(flow, classes, index) : null;
    } else if (UnsafeCalls.mayChangeReceiver(insn)) {
      return UnsafeCalls.isUnsafe(flow, classes, index)
          ? of(flow, classes, flow.operand(index, 0))
          : null;
    } else if (!(insn instanceof MethodInsnNode) || depth == 1) {
      return null;
    }
    CalleeUpdate inner = ofCall(flow, classes, index, depth - 1);
    int receiver = flow.operand(index, 0);
    return inner == null || inner.isStatic() || flow.isThis(flow.variable(receiver))
        ? inner
        : of(flow, classes, receiver);
  }

  /** Null unless the instruction names a static field or a field of {@code this}. */
  private static @Nullable CalleeUpdate of(MethodFlow flow, Classes classes, int access) {
    Variable variable = flow.variable(access);
    FieldInsnNode field = variable == null ? null : variable.field;
    return variable != null
            && field != null
            && (variable.base == null || flow.isThis(variable.base))
            && !classes.isThreadPrivate(field)
        ? new CalleeUpdate(field)
        : null;
  }

  /** Whether the method could change a field, and shows no sign of expecting several threads. */
  private static boolean isSuspect(MethodNode method) {
    boolean changes = false;
    for (AbstractInsnNode insn : method.instructions) {
      MethodInsnNode call = insn instanceof MethodInsnNode invocation ? invocation : null;
      if (Guards.effect(insn) != 0
          || (call != null
              && (Scanner.isApi(call)
                  || call.owner.startsWith("omp/internal/")
                  || call.name.startsWith("compareAnd")))) {
        return false;
      }
      changes |=
          Insns.storesField(insn)
              || (call != null
                  && (!Classes.isPlatform(call.owner) || UnsafeCalls.mayChangeReceiver(call)));
    }
    return changes && (method.access & Opcodes.ACC_SYNCHRONIZED) == 0;
  }
}
