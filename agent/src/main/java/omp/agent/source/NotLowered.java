package omp.agent.source;

import java.io.File;

/** Why the pragmas of a source file cannot be applied to its classes, and what to do about it. */
public final class NotLowered extends Exception {
  private static final long serialVersionUID = 1;

  static final String USE_THE_PLUGIN = "compile it with javac -J-javaagent:omp-agent.jar";

  NotLowered(File source, String cause, String fix) {
    this("the pragmas in " + source + " are ignored, because " + cause + ". Fix: " + fix + ".");
  }

  NotLowered(String message) {
    super(message, null, false, false);
  }
}
