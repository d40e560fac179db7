package omp.agent.javac;

import java.lang.reflect.Field;

/** The private fields of javac for which it has no accessor. */
final class Internals {
  private Internals() {}

  static <T> T get(Object owner, Class<?> type, String name, Class<T> valueType) {
    try {
      return valueType.cast(field(type, name).get(owner));
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  static void set(Object owner, Class<?> type, String name, Object value) {
    try {
      field(type, name).set(owner, value);
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  static LinkageError unsupported(ReflectiveOperationException cause) {
    return new LinkageError(
        "omp-agent does not support the javac of JDK "
            + Runtime.version().feature()
            + ". Fix: compile with JDK 17 to 25, or upgrade omp-agent.",
        cause);
  }

  private static Field field(Class<?> type, String name) throws NoSuchFieldException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
