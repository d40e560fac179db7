package omp.agent.rewrite;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import omp.internal.link.Lowered;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The classes of {@code omp.internal.link}, which are all that generated code calls. A method is
 * known by its name alone, and its descriptor is read from the class, so the two cannot disagree.
 */
enum Link {
  ATOMICS("Atomics"),
  CANCELLATIONS("Cancellations"),
  CELLS("Cells"),
  COPIES("Copies"),
  COUNTERS("Counters"),
  HAZARDS("Hazards"),
  LOOPS("Loops"),
  REDUCTIONS("Reductions"),
  REGIONS("Regions"),
  SITES("Sites"),
  TALLIES("Tallies"),
  TASKS("Tasks"),
  TRIPS("Trips"),
  UNWOVEN("Unwoven");

  static final String PACKAGE = "omp/internal/link/";

  /** Filled by any thread that rewrites; all would write the same values. */
  private static final Map<String, String> DESCRIPTORS = new ConcurrentHashMap<>();

  final String owner;

  Link(String simpleName) {
    owner = PACKAGE + simpleName;
  }

  String descriptor(String method) {
    String key = owner + "." + method;
    if (!DESCRIPTORS.containsKey(key)) {
      try {
        for (Method declared :
            Class.forName(owner.replace('/', '.'), false, Lowered.class.getClassLoader())
                .getDeclaredMethods()) {
          DESCRIPTORS.put(owner + "." + declared.getName(), Type.getMethodDescriptor(declared));
        }
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }
    return Objects.requireNonNull(DESCRIPTORS.get(key), key);
  }

  Type result(String method) {
    return Type.getReturnType(descriptor(method));
  }

  Type parameter(String method, int position) {
    return Type.getArgumentTypes(descriptor(method))[position];
  }

  MethodInsnNode call(String method) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, owner, method, descriptor(method), false);
  }

  Handle bootstrap(String method) {
    return new Handle(Opcodes.H_INVOKESTATIC, owner, method, descriptor(method), false);
  }
}
