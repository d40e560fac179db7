package omp.agent.javac;

import omp.internal.link.Lowered;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Adds {@link Lowered} to a class file. */
final class LoweredStamp {
  private LoweredStamp() {}

  /** Without {@code debug}, as under {@code -g:none}, also drops its lines and variable names. */
  static byte[] apply(byte[] classFile, boolean debug) {
    ClassReader reader = new ClassReader(classFile);
    ClassNode type = new ClassNode();
    reader.accept(type, 0);
    AnnotationVisitor stamp = type.visitAnnotation(Type.getDescriptor(Lowered.class), false);
    stamp.visit("value", Lowered.FORMAT);
    if (!debug) {
      type.methods.forEach(LoweredStamp::dropDebugTables);
    }
    ClassWriter writer = debug ? new ClassWriter(reader, 0) : new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  private static void dropDebugTables(MethodNode method) {
    method.localVariables = null;
    for (var instruction : method.instructions.toArray()) {
      if (instruction instanceof LineNumberNode) {
        method.instructions.remove(instruction);
      }
    }
  }
}
