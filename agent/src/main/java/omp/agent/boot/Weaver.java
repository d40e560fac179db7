package omp.agent.boot;

import org.jspecify.annotations.Nullable;

/** The rewriter as the transformer sees it, across the border of the private loader. */
public interface Weaver {
  /** Rewrites a class that is being loaded and reports on it. Returns null if it is unchanged. */
  byte @Nullable [] weave(byte[] classFile, ClassLoader loader, AgentOptions options);
}
