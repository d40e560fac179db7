package omp.agent.javac;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import java.util.List;
import java.util.stream.Stream;
import omp.agent.boot.Agent;

/** Joins a compilation: to lower its pragmas, or to fail on them if javac's internals are shut. */
public final class PragmaPlugin implements Plugin {
  /** With {@code -XD} before it, this makes the plugin stand aside. */
  public static final String SKIP_OPTION = "omp.skip";

  /** The packages of {@code jdk.compiler} that lowering needs opened. */
  static final List<String> INTERNALS =
      Stream.of("api", "code", "jvm", "main", "parser", "tree", "util")
          .map(name -> "com.sun.tools.javac." + name)
          .toList();

  @Override
  public String getName() {
    return "omp";
  }

  @Override
  public void init(JavacTask task, String... arguments) {
    Module compiler = JavacTask.class.getModule();
    if (INTERNALS.stream().allMatch(name -> Agent.open(compiler, name))) {
      Compilation.join(task);
    } else {
      task.addTaskListener(new MissingAccess(task));
    }
  }
}
