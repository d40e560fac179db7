package omp.internal.debug;

import java.util.List;
import omp.debug.Snapshot.Doing;
import org.jspecify.annotations.Nullable;

/**
 * Reads from a stack what a thread is doing. The runtime records no state for this, so that a
 * program pays nothing until a snapshot is taken.
 */
record Frames(List<StackTraceElement> all) {
  private static final String INTERNAL = "omp.internal.";

  /** Returns the innermost line of the program's own code. */
  @Nullable String location() {
    return locationFrom(0);
  }

  /** Returns the innermost line of the program's own code, from that depth outwards. */
  @Nullable String locationFrom(int depth) {
    return all.stream()
        .skip(Math.max(0, depth))
        .filter(frame -> isProgram(frame) && frame.getLineNumber() > 0)
        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
        .findFirst()
        .orElse(null);
  }

  /** For a member of a team: what the runtime is doing for it, if it is not in its own code. */
  Doing doing() {
    for (StackTraceElement frame : all) {
      String type = frame.getClassName();
      if (isProgram(frame)) {
        break;
      }
      Doing doing =
          switch (type.startsWith(INTERNAL) ? type.substring(INTERNAL.length()) : "") {
            case "sync.Mutex" -> Doing.LOCK;
            case "loop.Order" -> Doing.ORDERED;
            case "team.Barrier", "team.Single" -> Doing.BARRIER;
            case "link.Tasks" -> Doing.TASK_WAIT;
            case "team.Share", "team.Fork" -> Doing.JOIN;
            default -> null;
          };
      if (doing != null) {
        return doing;
      }
    }
    return Doing.WORKING;
  }

  private static boolean isProgram(StackTraceElement frame) {
    String module = frame.getModuleName();
    String type = frame.getClassName();
    boolean ofJdk = module != null && (module.startsWith("java.") || module.startsWith("jdk."));
    boolean ofApi = type.startsWith("omp.") && type.lastIndexOf('.') == "omp".length();
    // The classes that the JVM spins for lambdas and method handles have a slash in their names.
    return !ofJdk && !ofApi && !type.startsWith(INTERNAL) && !type.contains("/");
  }
}
