package omp.agent.simd.late;

import omp.agent.boot.Agent;

/** Loads {@code jdk.incubator.vector} into a JVM that was started without it. */
final class VectorModule {
  private static final String NAME = "jdk.incubator.vector";

  /** The width of this machine's vectors, or 0 if the Vector API cannot be had. */
  static final int BITS = load();

  private VectorModule() {}

  /** Returns a class of the API. */
  static Class<?> type(String simpleName) throws ClassNotFoundException {
    return Class.forName(NAME + "." + simpleName);
  }

  private static int load() {
    try {
      if (ModuleLayer.boot().findModule(NAME).isEmpty()
          && Agent.open(Object.class.getModule(), "jdk.internal.module")) {
        Class.forName("jdk.internal.module.Modules")
            .getMethod("loadModule", String.class)
            .invoke(null, NAME);
      }
      Class<?> shape = type("VectorShape");
      Object preferred = shape.getMethod("preferredShape").invoke(null);
      return (int) shape.getMethod("vectorBitSize").invoke(preferred);
    } catch (ReflectiveOperationException | LinkageError absent) {
      return 0;
    }
  }
}
