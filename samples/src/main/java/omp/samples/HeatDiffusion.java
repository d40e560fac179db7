package omp.samples;

import java.util.Arrays;

/**
 * One region round many loops: the team stays together for all time steps, and the barrier at the
 * end of each loop keeps them in step.
 */
final class HeatDiffusion {
  private static final int SIZE = 300;
  private static final int STEPS = 4000;

  private HeatDiffusion() {}

  static double[][] parallel(int size, int steps) {
    double[][][] plates = {plate(size), plate(size)};
    // #omp parallel
    for (int step = 0; step < steps; step++) {
      // #omp for
      for (int y = 1; y < size - 1; y++) {
        relax(plates[step % 2], plates[1 - step % 2][y], y);
      }
    }
    return plates[steps % 2];
  }

  static double[][] serial(int size, int steps) {
    double[][][] plates = {plate(size), plate(size)};
    for (int step = 0; step < steps; step++) {
      for (int y = 1; y < size - 1; y++) {
        relax(plates[step % 2], plates[1 - step % 2][y], y);
      }
    }
    return plates[steps % 2];
  }

  /** A plate at 20 degrees whose top edge is held at 100. */
  private static double[][] plate(int size) {
    double[][] plate = new double[size][size];
    for (int y = 0; y < size; y++) {
      Arrays.fill(plate[y], y == 0 ? 100 : 20);
    }
    return plate;
  }

  private static void relax(double[][] old, double[] row, int y) {
    for (int x = 1; x < row.length - 1; x++) {
      row[x] = (old[y - 1][x] + old[y + 1][x] + old[y][x - 1] + old[y][x + 1]) / 4;
    }
  }

  static void run() {
    double[][] plate = Race.run(() -> serial(SIZE, STEPS), () -> parallel(SIZE, STEPS));
    System.out.println("a tenth of the way down it is " + plate[SIZE / 10][SIZE / 2] + " degrees");
  }
}
