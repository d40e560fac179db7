package omp.agent.flow;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Gives a slot of its own to the handler that javac makes for record patterns. It lies outside the
 * scope of the pattern, so its store would look like a write to a variable that is live there.
 *
 * <pre>
 * astore t, new MatchException, dup, aload t, toString, aload t, init, athrow
 * </pre>
 */
public final class MatchHandlers {
  private MatchHandlers() {}

  public static void separate(MethodNode method) {
    for (AbstractInsnNode insn : method.instructions) {
      if (insn instanceof VarInsnNode store
          && store.getOpcode() == Opcodes.ASTORE
          && wraps(store)) {
        int taken = store.var;
        for (AbstractInsnNode use = store; use.getOpcode() != Opcodes.ATHROW; use = use.getNext()) {
          if (use instanceof VarInsnNode access && access.var == taken) {
            access.var = method.maxLocals;
          }
        }
        method.maxLocals++;
      }
    }
  }

  private static boolean wraps(VarInsnNode store) {
    AbstractInsnNode next = store.getNext();
    while (next != null && next.getOpcode() < 0) {
      next = next.getNext();
    }
    return next instanceof TypeInsnNode creation
        && creation.desc.equals("java/lang/MatchException")
        && creation.getNext().getNext() instanceof VarInsnNode load
        && load.var == store.var;
  }
}
