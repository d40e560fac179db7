package omp.agent.simd;

/** Makes an emitted {@code simd} loop faster, as far as its body allows. */
public final class Vectoriser {
  private Vectoriser() {}

  /** Edits the loop's method in place, and returns the outcome as {@code report} shows it. */
  public static String apply(SimdLoop loop) {
    try {
      Plan plan = new Plan(loop);
      if (plan.isPlainSweep()) {
        return "vectorised by the JIT compiler";
      }
      new KernelCall(loop, plan).insert();
      return "vectorised, " + plan.kernel.lanes() + " lanes";
    } catch (NotVectorisable e) {
      String outcome = "not vectorised: " + e.getMessage();
      return new Rotation(loop).insert()
          ? outcome + "; " + Rotation.ACCUMULATORS + " scalar accumulators"
          : outcome;
    }
  }
}
