package omp.benchmarks.workload;

import java.util.stream.IntStream;

/** Ten time steps in one region, with a barrier after each. */
final class Steps implements Workload {
  private static final int STEPS = 10;

  private final double[][] levels;

  Steps(int length) {
    levels = new double[STEPS + 1][length];
    levels[0] = Data.doubles(length, 1);
  }

  private void advance(int step, int i) {
    levels[step + 1][i] = Math.sqrt(levels[step][i - 1] + levels[step][i]);
  }

  @Override
  public void serial() {
    for (int step = 0; step < STEPS; step++) {
      for (int i = 1; i < levels[0].length; i++) {
        advance(step, i);
      }
    }
  }

  @Override
  public void pool() {
    for (int step = 0; step < STEPS; step++) {
      int now = step;
      IntStream.range(1, levels[0].length).parallel().forEach(i -> advance(now, i));
    }
  }

  @Override
  public void omp() {
    // #omp parallel
    for (int step = 0; step < STEPS; step++) {
      // #omp for
      for (int i = 1; i < levels[0].length; i++) {
        advance(step, i);
      }
    }
  }

  @Override
  public double checksum() {
    return Data.checksum(levels[STEPS]);
  }
}
