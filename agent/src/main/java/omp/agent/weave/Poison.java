package omp.agent.weave;

import omp.internal.link.Unwoven;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** For {@code strict}: a transformer cannot throw, so the class must do it. */
final class Poison {
  /** A constant holds 65,535 bytes, and a character takes up to three. */
  private static final int MAX_MESSAGE = 20_000;

  private Poison() {}

  /** The class, changed so that each of its methods throws with this message. */
  static byte[] apply(byte[] classFile, String message) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, 0);
    String owner = Type.getInternalName(Unwoven.class);
    for (MethodNode method : type.methods) {
      if (method.instructions.size() > 0) {
        InsnList call = new InsnList();
        call.add(new LdcInsnNode(message.substring(0, Math.min(message.length(), MAX_MESSAGE))));
        call.add(
            new MethodInsnNode(Opcodes.INVOKESTATIC, owner, "refused", "(Ljava/lang/String;)V"));
        method.instructions.insert(call);
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }
}
