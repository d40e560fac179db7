package omp.agent.simd;

/** Makes an emitted {@code simd} loop faster, as far as its body allows. */
public final class Vectoriser {
  private Vectoriser() {}

  /** Edits the loop's method in place, and returns the outcome as {@code report} shows it. */
  public static String apply(SimdLoop loop) {
    Plan plan;
    try {
      plan = new Plan(loop);
    } catch (NotVectorisable e) {
      String outcome = "not vectorised: " + e.getMessage();
      return new Rotation(loop).insert()
          ? outcome + "; " + Rotation.ACCUMULATORS + " scalar accumulators"
          : outcome;
    }
    new KernelCall(loop, plan).insert();
    return "vectorised, " + plan.kernel.lanes() + " lanes";
  }
}
