package omp.samples;

/** A reduction: the area under 4 / (1 + x * x) between 0 and 1 is pi. */
final class Pi {
  private static final int STEPS = 200_000_000;

  private Pi() {}

  static double parallel(int steps) {
    double sum = 0;
    // #omp parallel for reduction(+:sum)
    for (int i = 0; i < steps; i++) {
      sum += height((i + 0.5) / steps);
    }
    return sum / steps;
  }

  static double serial(int steps) {
    double sum = 0;
    for (int i = 0; i < steps; i++) {
      sum += height((i + 0.5) / steps);
    }
    return sum / steps;
  }

  private static double height(double x) {
    return 4 / (1 + x * x);
  }

  static void run() {
    // Each thread rounds its own part of the sum, so the last digits may differ.
    double pi =
        Race.run(() -> serial(STEPS), () -> parallel(STEPS), (a, b) -> Math.abs(a - b) < 1e-9);
    System.out.println("pi is about " + pi);
  }
}
