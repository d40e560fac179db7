package omp.agent.simd;

/** Says why a body has no kernel, in words that follow "not vectorised: ". */
final class NotVectorisable extends RuntimeException {
  private static final long serialVersionUID = 1;

  NotVectorisable(String reason) {
    super(reason, null, false, false);
  }
}
