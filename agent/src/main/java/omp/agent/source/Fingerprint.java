package omp.agent.source;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A class file without what does not change its meaning: debug tables, the order of its constants
 * and methods, and the ways in which releases of javac differ over lambdas and concatenation.
 */
final class Fingerprint {
  private static final String LAMBDA = "lambda$";

  private final ClassNode type = new ClassNode();
  private int lambdas;

  private Fingerprint(byte[] classFile) {
    new ClassReader(classFile).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
  }

  static byte[] of(byte[] classFile) {
    return new Fingerprint(classFile).bytes();
  }

  private byte[] bytes() {
    type.version = Opcodes.V17;
    type.innerClasses.clear();
    type.nestMembers = null;
    Comparator<MethodNode> byName = Comparator.comparing(method -> method.name + method.desc);
    type.methods.sort(byName);
    type.methods.stream().filter(m -> !m.name.startsWith(LAMBDA)).toList().forEach(this::normalise);
    type.methods.sort(byName);
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  private void normalise(MethodNode method) {
    method.maxStack = 0;
    method.maxLocals = 0;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof InvokeDynamicInsnNode link) {
        normalise(link);
      } else if (instruction instanceof MethodInsnNode call && isStringValueOf(call)) {
        method.instructions.remove(call);
      }
    }
  }

  private void normalise(InvokeDynamicInsnNode link) {
    if (link.bsm.getOwner().equals("java/lang/invoke/StringConcatFactory")) {
      // Later releases turn each object into a string before the call.
      Type[] operands =
          Stream.of(Type.getArgumentTypes(link.desc))
              .map(operand -> operand.getSort() < Type.ARRAY ? operand : Type.getType(String.class))
              .toArray(Type[]::new);
      link.desc = Type.getMethodDescriptor(Type.getReturnType(link.desc), operands);
    }
    for (int i = 0; i < link.bsmArgs.length; i++) {
      if (link.bsmArgs[i] instanceof Handle body && body.getName().startsWith(LAMBDA)) {
        // Numbered in the order of use.
        String name = "lambda " + lambdas++;
        link.bsmArgs[i] =
            new Handle(body.getTag(), body.getOwner(), name, body.getDesc(), body.isInterface());
        for (MethodNode method : List.copyOf(type.methods)) {
          if (method.name.equals(body.getName())) {
            method.name = name;
            normalise(method);
          }
        }
      }
    }
  }

  private static boolean isStringValueOf(MethodInsnNode call) {
    return call.owner.equals("java/lang/String")
        && call.name.equals("valueOf")
        && call.desc.startsWith("(Ljava/lang/Object;)");
  }
}
