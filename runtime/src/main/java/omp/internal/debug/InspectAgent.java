package omp.internal.debug;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.util.StringJoiner;

/**
 * The side of {@code inspect} that runs in the inspected JVM. It answers through a system property,
 * which the attach mechanism can read, so no port or shared file is needed.
 */
public final class InspectAgent {
  /** With the request appended, the property that holds the answer. */
  public static final String ANSWER = "inspect.omp.";

  public static final String TEXT = "text";
  public static final String JSON = "json";

  /** Starts an answer that is not a snapshot. */
  public static final String FAILURE = "!";

  /** Loaded by the first construct that a program meets. */
  private static final String RUNTIME_CLASS = "omp.internal.team.Member";

  private InspectAgent() {}

  /** Called by the JVM on attachment. A woven application may have a runtime in its own loader. */
  public static void agentmain(String request, Instrumentation jvm) {
    StringJoiner answer =
        new StringJoiner("\n").setEmptyValue(FAILURE + "has not run any OpenMP construct");
    try {
      for (Class<?> loaded : jvm.getAllLoadedClasses()) {
        if (loaded.getName().equals(RUNTIME_CLASS)) {
          Class<?> twin =
              Class.forName(InspectAgent.class.getName(), true, loaded.getClassLoader());
          answer.add((String) twin.getMethod("answer", String.class).invoke(null, request));
        }
      }
      System.setProperty(ANSWER + request, answer.toString());
    } catch (ReflectiveOperationException e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      System.setProperty(ANSWER + request, FAILURE + "could not take a snapshot: " + cause);
    }
  }

  /** Returns a snapshot of the runtime that this class belongs to. */
  public static String answer(String request) {
    return JSON.equals(request) ? Snapshots.take().toJson() : Snapshots.take().toText();
  }
}
