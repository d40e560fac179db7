package omp.agent.boot;

import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Set;
import omp.internal.team.ClassLoads;
import org.jspecify.annotations.Nullable;

/** What {@code -javaagent} starts. Everything else waits for the first class that needs it. */
public final class Agent {
  /** Written by the main thread before the application starts; read by any thread. */
  private static volatile @Nullable Instrumentation instrumentation;

  /** Likewise. */
  private static volatile AgentOptions options = AgentOptions.DEFAULT;

  private Agent() {}

  /** Installs the transformer. If the agent is given twice, the second only adds its options. */
  public static void premain(@Nullable String arguments, Instrumentation given) {
    if (arguments != null) {
      try {
        options = options.and(arguments);
      } catch (IllegalArgumentException e) {
        // An exception out of premain would abort the JVM with a native stack trace.
        System.err.println("OMP: Error: " + e.getMessage());
        System.exit(1);
      }
    }
    if (instrumentation == null) {
      instrumentation = given;
      ClassLoads.note();
      // Not able to retransform: the JVM then keeps our result for agents that do.
      given.addTransformer(new Transformer(given), false);
    }
  }

  /** What {@code Launcher-Agent-Class} starts, in a runnable jar that has the agent inside it. */
  public static void agentmain(@Nullable String arguments, Instrumentation given) {
    premain(arguments, given);
  }

  static AgentOptions options() {
    return options;
  }

  /**
   * Opens a package of the JDK to the agent's hidden classes, and to nothing else.
   *
   * @return whether the package is now open to them; without an agent, only a JVM flag opens it
   */
  public static boolean open(Module module, String packageName) {
    Module hidden = PrivateLoader.INSTANCE.getUnnamedModule();
    Instrumentation attached = instrumentation;
    if (attached != null && !module.isOpen(packageName, hidden)) {
      Map<String, Set<Module>> opens = Map.of(packageName, Set.of(hidden));
      attached.redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
    }
    return module.isOpen(packageName, hidden);
  }
}
