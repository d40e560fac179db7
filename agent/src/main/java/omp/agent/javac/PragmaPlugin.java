package omp.agent.javac;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;

/** Joins a compilation. */
public final class PragmaPlugin implements Plugin {
  @Override
  public String getName() {
    return "omp";
  }

  @Override
  public void init(JavacTask task, String... arguments) {}
}
