package omp.agent.sharing;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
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

/**
 * Finds a static field, or a field of the receiver, that a method of the application updates in
 * every call with no guard: the count of a counter, the seed of a generator, a list that it adds
 * to.
 */
final class CalleeUpdate {
  // These limits keep the time to load a class bounded. What lies beyond them passes.
  private static final int DEEPEST = 3;
  private static final int MOST_METHODS = 200;
  private static final int MOST_INSTRUCTIONS = 1000;

  private final Classes classes;

  /** By the receiver's class, the method and the depth. */
  private final Map<String, @Nullable FieldInsnNode> updates = new HashMap<>();

  private final Map<MethodNode, Boolean> locking = new HashMap<>();
  private int methodsRead;

  /** A search for the calls of one loop. */
  CalleeUpdate(Classes classes) {
    this.classes = classes;
  }

  @Nullable FieldInsnNode find(MethodFlow flow, int call) {
    FieldInsnNode field = ofCall(flow, call, null, DEEPEST);
    // A static field of another class may be private, and then no clause could lift the check.
    return field != null
            && Insns.isStatic(field)
            && !outermost(field.owner).equals(outermost(flow.owner.name))
        ? null
        : field;
  }

  private static String outermost(String className) {
    int nested = className.indexOf('$');
    return nested < 0 ? className : className.substring(0, nested);
  }

  /** The class of {@code this} in the flow is {@code self}, if that is known. */
  private @Nullable FieldInsnNode ofCall(
      MethodFlow flow, int index, @Nullable String self, int depth) {
    MethodInsnNode call = (MethodInsnNode) flow.insn(index);
    String type = classOfReceiver(flow, index, self);
    String key = type + "." + call.name + call.desc + depth;
    if (!updates.containsKey(key)) {
      updates.put(key, ofMethod(type, call, depth));
    }
    return updates.get(key);
  }

  private @Nullable FieldInsnNode ofMethod(String type, MethodInsnNode call, int depth) {
    ClassNode owner = declaring(type, call);
    MethodNode method = owner == null ? null : Classes.declared(owner, call.name, call.desc);
    if (owner == null
        || method == null
        || !classes.showsPragmas(owner.name)
        || method.instructions.size() > MOST_INSTRUCTIONS
        || !isSuspect(method)
        || ++methodsRead > MOST_METHODS) {
      return null;
    }
    MethodFlow callee = new MethodFlow(owner, method);
    // A constructor's receiver is new, and so is the caller's own.
    boolean hasReceiver = (method.access & Opcodes.ACC_STATIC) == 0 && !call.name.equals("<init>");
    for (int i = 0; i < callee.graph.size(); i++) {
      FieldInsnNode field = callee.isReachable(i) ? at(callee, i, type, depth) : null;
      if (field != null
          && (hasReceiver || Insns.isStatic(field))
          && Conditions.of(callee, callee.graph.all(), i).isEmpty()) {
        return field;
      }
    }
    return null;
  }

  private @Nullable ClassNode declaring(String type, MethodInsnNode call) {
    ClassNode owner = classes.find(type);
    while (owner != null && Classes.declared(owner, call.name, call.desc) == null) {
      owner = owner.superName == null ? null : classes.find(owner.superName);
    }
    return owner;
  }

  /** The class that was made for the variable, if the code shows it; else the declared one. */
  private String classOfReceiver(MethodFlow flow, int index, @Nullable String self) {
    MethodInsnNode call = (MethodInsnNode) flow.insn(index);
    int receiver = flow.operand(index, 0);
    if (call.getOpcode() != Opcodes.INVOKEVIRTUAL && call.getOpcode() != Opcodes.INVOKEINTERFACE) {
      return call.owner;
    } else if (self != null && flow.isThis(flow.variable(receiver))) {
      return self;
    }
    Set<String> made = UnsafeCalls.classesMadeFor(flow, classes, receiver);
    return made.size() == 1 ? made.iterator().next() : call.owner;
  }

  private @Nullable FieldInsnNode at(MethodFlow flow, int index, String self, int depth) {
    AbstractInsnNode insn = flow.insn(index);
    if (Insns.storesField(insn)) {
      return Update.in(flow, flow.graph.all(), index) != null ? of(flow, index) : null;
    } else if (UnsafeCalls.mayChangeReceiver(insn)) {
      return UnsafeCalls.isUnsafe(flow, classes, index) ? of(flow, flow.operand(index, 0)) : null;
    } else if (!(insn instanceof MethodInsnNode) || depth == 1) {
      return null;
    }
    FieldInsnNode inner = ofCall(flow, index, self, depth - 1);
    int receiver = flow.operand(index, 0);
    return inner == null || Insns.isStatic(inner) || flow.isThis(flow.variable(receiver))
        ? inner
        : of(flow, receiver);
  }

  /** Null unless the instruction names a static field or a field of {@code this}. */
  private @Nullable FieldInsnNode of(MethodFlow flow, int access) {
    Variable variable = flow.variable(access);
    FieldInsnNode field = variable == null ? null : variable.field;
    return variable != null
            && field != null
            && (variable.base == null || flow.isThis(variable.base))
            && !classes.isThreadPrivate(field)
        ? field
        : null;
  }

  /** Whether the method could change a field, and shows no sign of expecting several threads. */
  private boolean isSuspect(MethodNode method) {
    boolean changes = false;
    for (AbstractInsnNode insn : method.instructions) {
      MethodInsnNode call = insn instanceof MethodInsnNode invocation ? invocation : null;
      if (Guards.effect(insn) != 0
          || (call != null
              && (Scanner.isApi(call)
                  || call.owner.startsWith("omp/internal/")
                  || call.name.startsWith("compareAnd")
                  || call.name.startsWith("getAndSet")
                  || hidesLock(call)))) {
        return false;
      }
      changes |=
          Insns.storesField(insn)
              || (call != null
                  && (!Classes.isPlatform(call.owner) || UnsafeCalls.mayChangeReceiver(call)));
    }
    return changes && (method.access & Opcodes.ACC_SYNCHRONIZED) == 0;
  }

  /** Whether the call claims a flag, or is to a helper that returns with a flag or a lock held. */
  boolean hidesLock(MethodInsnNode call) {
    ClassNode owner = declaring(call.owner, call);
    MethodNode helper = owner == null ? null : Classes.declared(owner, call.name, call.desc);
    if (helper == null) {
      return claimsFlag(call);
    } else if (!locking.containsKey(helper)) {
      boolean takes = false;
      boolean gives = false;
      for (AbstractInsnNode insn : helper.instructions) {
        MethodInsnNode inner = insn instanceof MethodInsnNode invocation ? invocation : null;
        takes |= inner != null && (Guards.effect(inner) > 0 || claimsFlag(inner));
        gives |= inner != null && Guards.effect(inner) < 0;
      }
      locking.put(helper, takes && !gives);
    }
    return locking.getOrDefault(helper, false);
  }

  private static boolean claimsFlag(MethodInsnNode call) {
    return call.owner.equals("java/util/concurrent/atomic/AtomicBoolean")
        && (call.name.startsWith("compareAnd") || call.name.equals("getAndSet"));
  }
}
