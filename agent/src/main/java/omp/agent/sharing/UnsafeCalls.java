package omp.agent.sharing;

import java.util.List;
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
import org.objectweb.asm.tree.TypeInsnNode;

/** Calls that are known to race when several threads make them on one object. */
final class UnsafeCalls {
  private static final Set<String> CLASSES =
      Set.of(
          "java/lang/StringBuilder",
          "java/util/ArrayDeque",
          "java/util/ArrayList",
          "java/util/BitSet",
          "java/util/EnumMap",
          "java/util/HashMap",
          "java/util/HashSet",
          "java/util/IdentityHashMap",
          "java/util/LinkedHashMap",
          "java/util/LinkedHashSet",
          "java/util/LinkedList",
          "java/util/PriorityQueue",
          "java/util/StringJoiner",
          "java/util/TreeMap",
          "java/util/TreeSet");

  private static final String[] MUTATORS = {
    "add",
    "append",
    "clear",
    "compute",
    "delete",
    "flip",
    "insert",
    "merge",
    "offer",
    "poll",
    "pop",
    "push",
    "put",
    "remove",
    "setLength"
  };

  private UnsafeCalls() {}

  /** Whether the call changes one of the JDK's collections that are not thread-safe. */
  static boolean changesCollection(MethodFlow flow, Classes classes, int index) {
    if (!(flow.insn(index) instanceof MethodInsnNode call)
        || call.getOpcode() == Opcodes.INVOKESTATIC
        || !call.owner.startsWith("java/")) {
      return false;
    }
    // Neighbouring bits share a word, unlike the elements of a list.
    boolean mutates = call.name.equals("set") && call.owner.equals("java/util/BitSet");
    for (String prefix : MUTATORS) {
      mutates |= call.name.startsWith(prefix);
    }
    return mutates
        && (CLASSES.contains(call.owner) || isMadeUnsafe(flow, classes, flow.operand(index, 0)));
  }

  /**
   * The position of the array that a bulk operation of the JDK writes, or -1. An offset may follow.
   */
  static int overwrittenArgument(AbstractInsnNode insn) {
    if (!(insn instanceof MethodInsnNode call)) {
      return -1;
    } else if (call.owner.equals("java/util/Arrays")) {
      return call.name.equals("fill") || call.name.equals("sort") || call.name.equals("setAll")
          ? 0
          : -1;
    }
    return call.owner.equals("java/lang/System") && call.name.equals("arraycopy") ? 2 : -1;
  }

  /** Whether the variable is only ever given a new object of such a class. */
  private static boolean isMadeUnsafe(MethodFlow flow, Classes classes, int value) {
    if (!(flow.insn(value) instanceof FieldInsnNode field)) {
      int source = flow.stored(flow.definition(value));
      return flow.insn(source) instanceof TypeInsnNode creation
          && creation.getOpcode() == Opcodes.NEW
          && CLASSES.contains(creation.desc);
    }
    ClassNode owner = classes.ownerOf(field);
    boolean assigned = false;
    for (MethodNode method : owner == null ? List.<MethodNode>of() : owner.methods) {
      for (AbstractInsnNode insn : method.instructions) {
        if (Insns.storesField(insn) && ((FieldInsnNode) insn).name.equals(field.name)) {
          if (!(insn.getPrevious() instanceof MethodInsnNode init)
              || !init.name.equals("<init>")
              || !CLASSES.contains(init.owner)) {
            return false;
          }
          assigned = true;
        }
      }
    }
    return assigned;
  }

  /**
   * The static field, or field of the receiver, that a method of the same class updates in every
   * call with no guard; null if there is none.
   */
  static @Nullable Variable updatedField(MethodFlow flow, int index) {
    MethodNode helper =
        flow.insn(index) instanceof MethodInsnNode call && call.owner.equals(flow.owner.name)
            ? Classes.declared(flow.owner, call.name, call.desc)
            : null;
    if (helper == null
        || (helper.access & Opcodes.ACC_SYNCHRONIZED) != 0
        || !storesUnguarded(helper)) {
      return null;
    }
    MethodFlow callee = new MethodFlow(flow.owner, helper);
    Variable receiver =
        (helper.access & Opcodes.ACC_STATIC) == 0 && !helper.name.equals("<init>")
            ? flow.variable(flow.operand(index, 0))
            : null;
    for (int i = 0; i < callee.graph.size(); i++) {
      Variable field = callee.variable(i);
      if (field != null
          && field.field != null
          && callee.writes(i, field)
          && callee.isReachable(i)
          && Update.ending(callee, i) != null
          && Conditions.of(callee, callee.graph.all(), i).isEmpty()) {
        if (field.base == null || (field.base.slot == 0 && receiver != null)) {
          return new Variable(field.field, field.base == null ? null : receiver);
        }
      }
    }
    return null;
  }

  private static boolean storesUnguarded(MethodNode method) {
    boolean stores = false;
    for (AbstractInsnNode insn : method.instructions) {
      if (Guards.effect(insn) != 0
          || (insn instanceof MethodInsnNode call && Scanner.isApi(call))) {
        return false;
      }
      stores |= Insns.storesField(insn);
    }
    return stores;
  }
}
