package omp.agent.language;

import java.util.List;

/** A way from source to a running program. Only the first tries every team size. */
enum Route {
  JAVAC("-g"),
  JAVAC_WITHOUT_DEBUG_INFO("-g:none"),
  ECJ("-g"),
  WOVEN("-g:source,lines");

  final String debugFlag;

  Route(String debugFlag) {
    this.debugFlag = debugFlag;
  }

  boolean takes(Case program) {
    return switch (this) {
      case JAVAC -> true;
      case JAVAC_WITHOUT_DEBUG_INFO -> !program.says("needs");
      case ECJ -> !program.hasPragmas() && !program.says("rejects") && !program.says("hints");
      case WOVEN -> !program.says("rejects") && !program.says("warns");
    };
  }

  List<String> teamSizes(Case program) {
    List<String> sizes = program.teamSizes();
    if (this == JAVAC) {
      return sizes;
    }
    return List.of(sizes.contains("3") ? "3" : sizes.get(sizes.size() - 1));
  }

  /** Whether the agent can know the names of local variables, and line numbers. */
  boolean keepsNames() {
    return debugFlag.equals("-g");
  }
}
