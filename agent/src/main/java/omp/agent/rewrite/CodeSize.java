package omp.agent.rewrite;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Tells a method that HotSpot would leave to the interpreter because of its size. */
final class CodeSize {
  private static final int LARGEST_COMPILED = 8000;

  private CodeSize() {}

  static boolean isHuge(MethodNode method) {
    int bytes = 0;
    for (AbstractInsnNode insn : method.instructions) {
      bytes += insn.getOpcode() < 0 ? 0 : mostBytes(insn);
    }
    return bytes > LARGEST_COMPILED;
  }

  private static int mostBytes(AbstractInsnNode insn) {
    return switch (insn.getType()) {
      case AbstractInsnNode.INSN -> 1;
      case AbstractInsnNode.VAR_INSN -> ((VarInsnNode) insn).var < 256 ? 2 : 4;
      case AbstractInsnNode.INVOKE_DYNAMIC_INSN -> 5;
      case AbstractInsnNode.TABLESWITCH_INSN -> 16 + 4 * ((TableSwitchInsnNode) insn).labels.size();
      case AbstractInsnNode.LOOKUPSWITCH_INSN ->
          12 + 8 * ((LookupSwitchInsnNode) insn).labels.size();
      default -> 3;
    };
  }
}
