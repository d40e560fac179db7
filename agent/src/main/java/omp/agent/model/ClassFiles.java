package omp.agent.model;

import org.jspecify.annotations.Nullable;

/** The bytes of other classes, for questions about them that must not load them. */
public interface ClassFiles {
  /** The class file of a name such as {@code java/lang/String}, or null if it cannot be had. */
  byte @Nullable [] find(String internalName);

  /** False for a class that may come from plain javac, with its pragmas only in its source. */
  default boolean showsPragmas(String internalName) {
    return true;
  }
}
