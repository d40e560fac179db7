package omp.agent.source;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import omp.ThreadPrivate;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;

/** The threadprivate fields of one source file that other files are able to use. */
final class ThreadPrivateFields {
  private static final String ANNOTATION = Type.getDescriptor(ThreadPrivate.class);

  private final Set<String> ownClasses;

  /** Each as name and descriptor, with no owner: a user may reach it through a subclass. */
  private final Set<String> exposed = new HashSet<>();

  ThreadPrivateFields(Map<String, byte[]> classes) {
    ownClasses = classes.keySet();
    for (byte[] classFile : classes.values()) {
      for (FieldNode field : parse(classFile).fields) {
        if ((field.access & Opcodes.ACC_PRIVATE) == 0
            && field.invisibleAnnotations != null
            && field.invisibleAnnotations.stream().anyMatch(a -> a.desc.equals(ANNOTATION))) {
          exposed.add(field.name + field.desc);
        }
      }
    }
  }

  boolean arePrivate() {
    return exposed.isEmpty();
  }

  boolean areUsedByStranger(byte[] classFile) {
    ClassNode type = parse(classFile);
    return !ownClasses.contains(type.name)
        && type.methods.stream()
            .flatMap(method -> Stream.of(method.instructions.toArray()))
            .anyMatch(
                instruction -> instruction instanceof FieldInsnNode use && isExposed(use, type));
  }

  private boolean isExposed(FieldInsnNode use, ClassNode user) {
    boolean isItsOwn =
        use.owner.equals(user.name) && user.fields.stream().anyMatch(f -> f.name.equals(use.name));
    return !isItsOwn && exposed.contains(use.name + use.desc);
  }

  private static ClassNode parse(byte[] classFile) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_DEBUG);
    return type;
  }
}
