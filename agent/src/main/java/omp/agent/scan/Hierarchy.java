package omp.agent.scan;

import net.bytebuddy.description.field.FieldDescription;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDefinition;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.pool.TypePool;
import omp.agent.model.ClassFiles;

/**
 * Questions about supertypes, on Byte Buddy's type pool. The pool is slow to start, so few programs
 * get here. Where a class file is missing the answer is the lenient one, and the runtime checks.
 */
final class Hierarchy {
  private final TypePool pool;

  Hierarchy(ClassFiles files) {
    ClassFileLocator locator =
        new ClassFileLocator() {
          @Override
          public Resolution locate(String name) {
            byte[] bytes = files.find(name.replace('.', '/'));
            return bytes == null ? new Resolution.Illegal(name) : new Resolution.Explicit(bytes);
          }

          @Override
          public void close() {}
        };
    pool = TypePool.Default.of(locator);
  }

  private TypeDescription describe(String internalName) {
    return pool.describe(internalName.replace('/', '.')).resolve();
  }

  boolean mayImplement(String name, Class<?> supertype) {
    try {
      return describe(name).isAssignableTo(supertype);
    } catch (IllegalStateException missing) {
      return true;
    }
  }

  /** Whether it is a concrete class with state that changes, and no copy constructor or clone. */
  boolean cannotBeCopied(String name) {
    try {
      TypeDescription type = describe(name);
      boolean value =
          type.isEnum() || name.startsWith("java/math/") || name.startsWith("java/time/");
      return !value
          && !type.isAbstract()
          && isMutable(type)
          && !type.isAssignableTo(Cloneable.class)
          && !hasCopier(type);
    } catch (IllegalStateException missing) {
      return false;
    }
  }

  private static boolean isMutable(TypeDescription type) {
    for (TypeDefinition declaring : type) {
      for (FieldDescription field : declaring.getDeclaredFields()) {
        if (!field.isStatic()
            && (!field.isFinal() || (field.getType().isArray() && !type.isRecord()))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean hasCopier(TypeDescription type) {
    for (MethodDescription method : type.getDeclaredMethods()) {
      int parameters = method.getParameters().size();
      if (method.isConstructor()
          ? parameters == 1
              && method.getParameters().get(0).getType().asErasure().isAssignableFrom(type)
          : parameters == 0 && method.getName().equals("clone")) {
        return true;
      }
    }
    return false;
  }
}
