package omp.agent.sharing;

import java.util.ArrayList;
import java.util.List;
import omp.agent.flow.Insns;
import omp.agent.scan.Classes;
import omp.agent.scan.Construct;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The application's methods that a body calls, directly or not, as their declarations show. */
final class Callees {
  /** Keeps the time to load a class bounded in a large application. */
  private static final int MOST_METHODS = 200;

  final List<MethodNode> methods = new ArrayList<>();

  /** The class of each method. */
  final List<ClassNode> owners = new ArrayList<>();

  /** Whether some call may run application code that is not in the list. */
  boolean incomplete;

  private final Classes classes;

  private Callees(Classes classes) {
    this.classes = classes;
  }

  static Callees of(Construct construct, Classes classes) {
    Callees callees = new Callees(classes);
    for (int i = construct.body.nextSetBit(0); i >= 0; i = construct.body.nextSetBit(i + 1)) {
      callees.visit(construct.flow.insn(i));
    }
    for (int m = 0; m < callees.methods.size(); m++) {
      for (AbstractInsnNode insn : callees.methods.get(m).instructions) {
        callees.visit(insn);
      }
    }
    return callees;
  }

  private void visit(AbstractInsnNode insn) {
    if (insn instanceof MethodInsnNode call) {
      add(call.owner, call.name, call.desc);
    } else if (insn instanceof InvokeDynamicInsnNode indy) {
      for (Object argument : indy.bsmArgs) {
        if (argument instanceof Handle target && target.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
          add(target.getOwner(), target.getName(), target.getDesc());
        }
      }
    }
  }

  private void add(String className, String name, String descriptor) {
    if (Classes.isPlatform(className)) {
      incomplete |=
          className.startsWith("java/util/function/")
              || className.equals("java/lang/Runnable")
              || className.equals("java/util/concurrent/Callable");
      return;
    }
    ClassNode owner = classes.find(className);
    MethodNode method = owner == null ? null : Classes.declared(owner, name, descriptor);
    if (owner != null
        && method == null
        && owner.superName != null
        && (owner.access & Opcodes.ACC_INTERFACE) == 0) {
      add(owner.superName, name, descriptor);
    } else if (owner == null
        || method == null
        || (method.access & Opcodes.ACC_ABSTRACT) != 0
        || methods.size() == MOST_METHODS) {
      incomplete = true;
    } else if (!methods.contains(method)) {
      methods.add(method);
      owners.add(owner);
    }
  }

  /** The name of a method that writes the field, or reads it if that counts; null if none does. */
  @Nullable String userOf(FieldInsnNode field, boolean readsCount) {
    for (MethodNode method : methods) {
      for (AbstractInsnNode insn : method.instructions) {
        // A constructor fills the fields of another object.
        boolean elsewhere = method.name.equals("<init>") && insn.getOpcode() == Opcodes.PUTFIELD;
        if (insn instanceof FieldInsnNode access
            && access.name.equals(field.name)
            && access.owner.equals(field.owner)
            && !elsewhere
            && (readsCount || Insns.storesField(access))) {
          return method.name;
        }
      }
    }
    return null;
  }
}
