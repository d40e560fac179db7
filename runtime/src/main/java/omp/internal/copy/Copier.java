package omp.internal.copy;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import omp.internal.reduce.Boxes;
import omp.internal.team.Unwind;
import org.jspecify.annotations.Nullable;

/**
 * How the objects of one class are copied: by a constructor that takes the class, else by {@code
 * clone()}, else by a constructor that takes an interface of it, as {@code StringBuilder} has.
 */
final class Copier {
  private static final ClassValue<Copier> ALL =
      new ClassValue<>() {
        @Override
        protected Copier computeValue(Class<?> type) {
          return new Copier(type);
        }
      };

  private final @Nullable Executable maker;
  private final boolean mutable;

  private Copier(Class<?> type) {
    String name = type.getName();
    boolean value =
        type == String.class
            || Enum.class.isAssignableFrom(type)
            || name.startsWith("java.math.")
            || name.startsWith("java.time.");
    maker = value ? null : findMaker(type);
    mutable = !value && isMutable(type);
  }

  static Copier of(Class<?> type) {
    return ALL.get(type);
  }

  Object copy(Object original, boolean required) {
    try {
      if (maker instanceof Constructor<?> constructor) {
        return constructor.newInstance(original);
      } else if (maker instanceof Method clone) {
        return clone.invoke(original);
      }
    } catch (InvocationTargetException e) {
      throw Unwind.<RuntimeException>rethrow(e.getTargetException());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot copy a " + original.getClass().getName(), e);
    }
    if (required && mutable && !Boxes.isBox(original)) {
      throw new IllegalArgumentException(
          "each thread needs its own "
              + original.getClass().getName()
              + ", but that class has no accessible copy constructor or clone(); give it one, or make the object inside the construct");
    }
    return original;
  }

  private static @Nullable Executable findMaker(Class<?> type) {
    Constructor<?> general = null;
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      Class<?> parameter =
          constructor.getParameterCount() == 1 ? constructor.getParameterTypes()[0] : Object.class;
      // A constructor that takes any object wraps it, as AtomicReference does.
      if (parameter != Object.class
          && parameter.isAssignableFrom(type)
          && !isLink(type, parameter)
          && constructor.trySetAccessible()) {
        if (parameter == type) {
          return constructor;
        } else if (general == null || general.getParameterTypes()[0].isAssignableFrom(parameter)) {
          general = constructor;
        }
      }
    }
    Method clone = findClone(type);
    return clone != null ? clone : general;
  }

  /** {@code Node(Node next)} of a record is its canonical constructor, and makes no copy. */
  private static boolean isLink(Class<?> type, Class<?> parameter) {
    return type.isRecord()
        && type.getRecordComponents().length == 1
        && type.getRecordComponents()[0].getType() == parameter;
  }

  private static @Nullable Method findClone(Class<?> type) {
    for (Class<?> owner = type;
        owner != null && owner != Object.class;
        owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        if (method.getName().equals("clone")
            && method.getParameterCount() == 0
            && method.trySetAccessible()) {
          return method;
        }
      }
    }
    return null;
  }

  private static boolean isMutable(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      // The JDK's unmodifiable collections cache their views in fields that are not final.
      for (Field field :
          owner.getName().startsWith("java.util.Abstract")
              ? new Field[0]
              : owner.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0) {
          return true;
        }
      }
    }
    return false;
  }
}
