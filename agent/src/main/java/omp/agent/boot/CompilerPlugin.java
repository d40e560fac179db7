package omp.agent.boot;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;

/** What javac finds on its class path or processor path. The plugin itself is hidden. */
public final class CompilerPlugin implements Plugin {
  @Override
  public String getName() {
    return "omp";
  }

  @Override
  public boolean autoStart() {
    return true;
  }

  @Override
  public void init(JavacTask task, String... arguments) {
    PrivateLoader.create("omp.agent.javac.PragmaPlugin", Plugin.class).init(task, arguments);
  }
}
