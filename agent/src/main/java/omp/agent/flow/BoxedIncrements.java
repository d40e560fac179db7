package omp.agent.flow;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Removes the copies that javac makes for the statement {@code count++} on a boxed local. They are
 * never used, but would look like further reads of the variable.
 *
 * <pre>
 * (aload count, astore old), aload count, unbox, 1, add, box, (dup), astore count, (astore new),
 * (aload old, pop)
 * </pre>
 */
public final class BoxedIncrements {
  /** The idiom has at most this many instructions, with a narrowing conversion. */
  private static final int LONGEST = 14;

  private BoxedIncrements() {}

  public static void simplify(MethodNode method) {
    for (AbstractInsnNode insn : method.instructions.toArray()) {
      if (insn.getOpcode() == Opcodes.ALOAD) {
        for (AbstractInsnNode unused : unusedFrom((VarInsnNode) insn)) {
          method.instructions.remove(unused);
        }
      }
    }
  }

  private static List<AbstractInsnNode> unusedFrom(VarInsnNode load) {
    List<AbstractInsnNode> code = new ArrayList<>();
    for (AbstractInsnNode insn = load;
        insn != null && insn.getOpcode() >= 0 && code.size() < LONGEST;
        insn = insn.getNext()) {
      code.add(insn);
      if (insn.getOpcode() == Opcodes.POP) {
        break;
      }
    }
    int last = code.size() - 1;
    boolean framed =
        last >= 9
            && code.get(last).getOpcode() == Opcodes.POP
            && code.get(1) instanceof VarInsnNode old
            && old.getOpcode() == Opcodes.ASTORE
            && is(code.get(last - 1), Opcodes.ALOAD, old.var)
            && is(code.get(2), Opcodes.ALOAD, load.var)
            && code.get(3) instanceof MethodInsnNode
            && Insns.unboxes(code.get(3));
    if (!framed) {
      return List.of();
    }
    List<AbstractInsnNode> unused =
        new ArrayList<>(List.of(load, code.get(1), code.get(last - 1), code.get(last)));
    boolean keepsNew =
        code.get(last - 4).getOpcode() == Opcodes.DUP
            && code.get(last - 2).getOpcode() == Opcodes.ASTORE;
    if (keepsNew) {
      unused.addAll(List.of(code.get(last - 4), code.get(last - 2)));
    }
    return is(code.get(keepsNew ? last - 3 : last - 2), Opcodes.ASTORE, load.var)
        ? unused
        : List.of();
  }

  private static boolean is(AbstractInsnNode insn, int opcode, int slot) {
    return insn.getOpcode() == opcode && ((VarInsnNode) insn).var == slot;
  }
}
