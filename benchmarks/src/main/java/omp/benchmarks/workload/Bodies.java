package omp.benchmarks.workload;

import java.util.stream.IntStream;

/** The n-body problem: the acceleration of each body by all, with softened gravity. */
final class Bodies implements Workload {
  private static final double SOFTENING = 1e-3;

  private final double[] x;
  private final double[] y;
  private final double[] z;
  private final double[] mass;
  private final double[] acceleration;

  Bodies(int count) {
    x = Data.doubles(count, 1);
    y = Data.doubles(count, 2);
    z = Data.doubles(count, 3);
    mass = Data.doubles(count, 4);
    acceleration = new double[3 * count];
  }

  private void accelerate(int i) {
    double ax = 0;
    double ay = 0;
    double az = 0;
    for (int j = 0; j < x.length; j++) {
      double dx = x[j] - x[i];
      double dy = y[j] - y[i];
      double dz = z[j] - z[i];
      double squared = dx * dx + dy * dy + dz * dz + SOFTENING;
      double pull = mass[j] / (squared * Math.sqrt(squared));
      ax += pull * dx;
      ay += pull * dy;
      az += pull * dz;
    }
    set(i, ax, ay, az);
  }

  private void set(int i, double ax, double ay, double az) {
    acceleration[3 * i] = ax;
    acceleration[3 * i + 1] = ay;
    acceleration[3 * i + 2] = az;
  }

  @Override
  public void serial() {
    for (int i = 0; i < x.length; i++) {
      accelerate(i);
    }
  }

  @Override
  public void pool() {
    IntStream.range(0, x.length).parallel().forEach(this::accelerate);
  }

  @Override
  public void omp() {
    // #omp parallel for
    for (int i = 0; i < x.length; i++) {
      double ax = 0;
      double ay = 0;
      double az = 0;
      // #omp simd reduction(+:ax, ay, az)
      for (int j = 0; j < x.length; j++) {
        double dx = x[j] - x[i];
        double dy = y[j] - y[i];
        double dz = z[j] - z[i];
        double squared = dx * dx + dy * dy + dz * dz + SOFTENING;
        double pull = mass[j] / (squared * Math.sqrt(squared));
        ax += pull * dx;
        ay += pull * dy;
        az += pull * dz;
      }
      set(i, ax, ay, az);
    }
  }

  @Override
  public double checksum() {
    return Data.checksum(acceleration);
  }
}
