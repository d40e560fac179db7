package omp.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The build step that carries out {@code @OutOfLine} in a folder of classes. HotSpot keeps its own
 * annotation against inlining for the JDK, so size is the one means that needs no JVM flag.
 */
public final class InliningPadder {
  /** HotSpot's FreqInlineSize: it inlines no longer method, however hot. */
  static final int LONGEST_INLINED = 325;

  private InliningPadder() {}

  public static void main(String[] arguments) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(type, 0);
        boolean changed = false;
        for (MethodNode method : type.methods) {
          changed |= isMarked(type, method) && pad(method);
        }
        if (changed) {
          ClassWriter writer = new ClassWriter(0);
          type.accept(writer);
          Files.write(file, writer.toByteArray());
        }
      }
    }
  }

  static boolean isMarked(ClassNode type, MethodNode method) {
    return hasMark(method.invisibleAnnotations)
        || (hasMark(type.invisibleAnnotations) && (method.access & Opcodes.ACC_PRIVATE) == 0);
  }

  private static boolean hasMark(List<AnnotationNode> annotations) {
    return annotations != null
        && annotations.stream().anyMatch(mark -> mark.desc.equals("Lomp/internal/sync/OutOfLine;"));
  }

  static int leastSize(MethodNode method) {
    CodeSizeEvaluator size = new CodeSizeEvaluator(null);
    method.accept(size);
    return size.getMinSize();
  }

  private static boolean pad(MethodNode method) {
    int size = leastSize(method);
    if (size > LONGEST_INLINED) {
      return false;
    }
    for (int i = size; i <= LONGEST_INLINED; i++) {
      method.instructions.insert(new InsnNode(Opcodes.NOP));
    }
    return true;
  }
}
