package omp.agent.boot;

import java.io.File;
import org.jspecify.annotations.Nullable;

/** The rewriter as the transformer sees it, across the border of the private loader. */
public interface Weaver {
  /**
   * Rewrites a class that is being loaded and reports on it. Returns null if it is unchanged.
   *
   * @param source its source file, if that seems to have pragmas that were never lowered
   * @param home the folder or jar that it comes from, if known
   */
  byte @Nullable [] weave(
      byte[] classFile,
      @Nullable File source,
      @Nullable File home,
      ClassLoader loader,
      AgentOptions options);
}
