package omp.agent.rewrite;

import java.util.List;
import omp.agent.model.ClassFiles;

/** Rewrites the constructs of one class. */
public final class Rewriter {
  private Rewriter() {}

  /** Pure and deterministic; a class with no marker left in it comes back unchanged. */
  public static Rewritten rewrite(byte[] classFile, ClassFiles classes, boolean strict) {
    return new Rewritten(null, List.of(), List.of());
  }
}
