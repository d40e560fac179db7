package omp.agent.boot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

class ConstantPoolTest {
  @Test
  void findsTheMarkersAfterEveryKindOfConstant() {
    ConstantPool pool = new ConstantPool(classWith(writer -> writer.newClass("omp/Omp")));
    assertTrue(pool.isMarked());
    assertFalse(pool.isLowered());
    assertEquals("Größe.java", pool.sourceFile());
  }

  @Test
  void findsTheStampOfThePlugin() {
    ConstantPool pool =
        new ConstantPool(classWith(w -> w.visitAnnotation("Lomp/internal/link/Lowered;", false)));
    assertTrue(pool.isMarked() && pool.isLowered());
  }

  @Test
  void similarNamesAreNoMarkers() {
    assertFalse(new ConstantPool(classWith(writer -> writer.newClass("omp/OmpLock"))).isMarked());
    assertFalse(new ConstantPool(classWith(writer -> writer.newClass("comp/Omp"))).isMarked());
  }

  @Test
  void aTruncatedClassIsReadAsFarAsItGoes() {
    byte[] whole = classWith(writer -> writer.newClass("omp/Omp"));
    boolean seen = false;
    for (int length = 0; length <= whole.length; length++) {
      boolean marked = new ConstantPool(Arrays.copyOf(whole, length)).isMarked();
      assertTrue(marked || !seen);
      seen = marked;
    }
    assertTrue(seen);
  }

  private static byte[] classWith(Consumer<ClassWriter> more) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, 0, "Subject", null, "java/lang/Object", null);
    for (Object constant : new Object[] {1, 2L, 3f, 4d, "Other.java", ""}) {
      writer.newConst(constant);
    }
    writer.newMethodType("()V");
    writer.newHandle(Opcodes.H_INVOKEINTERFACE, "Face", "call", "()V", true);
    writer.newField("Subject", "field", "I");
    more.accept(writer);
    writer.visitSource("Größe.java", null);
    return writer.toByteArray();
  }
}
