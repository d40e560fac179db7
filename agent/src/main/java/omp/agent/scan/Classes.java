package omp.agent.scan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import omp.agent.flow.Insns;
import omp.agent.model.ClassFiles;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** What the class being rewritten needs to know of other classes. They are read, never loaded. */
public final class Classes {
  private final ClassFiles files;
  private final Map<String, @Nullable ClassNode> read = new HashMap<>();
  private @Nullable Hierarchy hierarchy;

  public Classes(ClassNode current, ClassFiles files) {
    this.files = files;
    read.put(current.name, current);
  }

  /** Whether the class belongs to the JDK or to this product, whose code is never looked into. */
  public static boolean isPlatform(String name) {
    return name.startsWith("java/")
        || name.startsWith("javax/")
        || name.startsWith("jdk/")
        || name.startsWith("[")
        || name.startsWith("omp/internal/")
        || (name.startsWith("omp/") && name.lastIndexOf('/') == "omp".length());
  }

  /** A class of the application, with expanded frames; null if it cannot be had. */
  public @Nullable ClassNode find(String name) {
    if (!read.containsKey(name)) {
      byte[] bytes = isPlatform(name) ? null : files.find(name);
      read.put(name, bytes == null ? null : parse(bytes));
    }
    return read.get(name);
  }

  /** Whether the guards that the class's source has as pragmas are in its class file. */
  public boolean showsPragmas(String name) {
    return files.showsPragmas(name);
  }

  public static ClassNode parse(byte[] bytes) {
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, ClassReader.EXPAND_FRAMES);
    return node;
  }

  /** The class that declares the field, or null if it is no class of the application. */
  public @Nullable ClassNode ownerOf(FieldInsnNode access) {
    return ownerOf(access, access.owner);
  }

  /** In the JVM's order: the class itself, its interfaces, its superclass. */
  private @Nullable ClassNode ownerOf(FieldInsnNode access, @Nullable String name) {
    ClassNode type = name == null ? null : find(name);
    if (type == null || declared(type, access) != null) {
      return type;
    }
    for (String implemented : Insns.isStatic(access) ? type.interfaces : List.<String>of()) {
      ClassNode owner = ownerOf(access, implemented);
      if (owner != null) {
        return owner;
      }
    }
    return ownerOf(access, type.superName);
  }

  private static @Nullable FieldNode declared(ClassNode owner, FieldInsnNode access) {
    for (FieldNode field : owner.fields) {
      if (field.name.equals(access.name)) {
        return field;
      }
    }
    return null;
  }

  private @Nullable FieldNode field(FieldInsnNode access) {
    ClassNode owner = ownerOf(access);
    return owner == null ? null : declared(owner, access);
  }

  public boolean isFinal(FieldInsnNode access) {
    FieldNode field = field(access);
    return field != null && (field.access & Opcodes.ACC_FINAL) != 0;
  }

  /** Whether the field is known not to be volatile. */
  public boolean isPlain(FieldInsnNode access) {
    FieldNode field = field(access);
    return field != null && (field.access & Opcodes.ACC_VOLATILE) == 0;
  }

  public boolean isThreadPrivate(FieldInsnNode access) {
    FieldNode field = Insns.isStatic(access) ? field(access) : null;
    return field != null && isThreadPrivate(field);
  }

  public static boolean isThreadPrivate(FieldNode field) {
    for (AnnotationNode annotation :
        field.invisibleAnnotations == null
            ? List.<AnnotationNode>of()
            : field.invisibleAnnotations) {
      if (annotation.desc.equals("Lomp/ThreadPrivate;")) {
        return true;
      }
    }
    return false;
  }

  /** The method that the class itself declares, or null. */
  public static @Nullable MethodNode declared(ClassNode owner, String name, String descriptor) {
    for (MethodNode method : owner.methods) {
      if (method.name.equals(name) && method.desc.equals(descriptor)) {
        return method;
      }
    }
    return null;
  }

  /** Whether a class with an {@code iterator()} is an {@code Iterable}, as far as can be told. */
  boolean isIterable(String name) {
    if (name.startsWith("java/")) {
      return !name.startsWith("java/util/stream/");
    }
    return hierarchy().mayImplement(name, Iterable.class);
  }

  /** Whether the JVM is known to deny the user a cast to the class. */
  public boolean isHiddenFrom(ClassNode user, String name) {
    if (packageOf(name).equals(packageOf(user.name))) {
      return false;
    } else if (name.startsWith("java/")) {
      try {
        Class<?> type =
            Class.forName(name.replace('/', '.'), false, ClassLoader.getPlatformClassLoader());
        return (type.getModifiers() & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) == 0;
      } catch (ClassNotFoundException absent) {
        return false;
      }
    }
    ClassNode type = find(name);
    return type != null && (type.access & Opcodes.ACC_PUBLIC) == 0;
  }

  private static String packageOf(String name) {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  /** Whether no object of this declared class could be given to each thread as its own. */
  public boolean cannotBeCopied(String name) {
    return !name.startsWith("[") && hierarchy().cannotBeCopied(name);
  }

  private Hierarchy hierarchy() {
    if (hierarchy == null) {
      hierarchy = new Hierarchy(files);
    }
    return hierarchy;
  }
}
