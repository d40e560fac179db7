package omp.benchmarks.workload;

import java.util.Arrays;
import java.util.stream.IntStream;

/** One step of k-means: finds each point's nearest centre, and sums up each centre's points. */
final class Means implements Workload {
  private static final int CENTRES = 16;
  private static final int DIMENSIONS = 64;

  /** For each centre, the sum of each coordinate and then the number of points. */
  private static final int SUMS = CENTRES * (DIMENSIONS + 1);

  private final int count;
  private final double[] points;
  private final double[] centres = Data.doubles(CENTRES * DIMENSIONS, 2);
  private double[] result = new double[SUMS];

  Means(int count) {
    this.count = count;
    points = Data.doubles(count * DIMENSIONS, 1);
  }

  private void assign(double[] sums, int point) {
    int nearest = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int centre = 0; centre < CENTRES; centre++) {
      double distance = 0;
      for (int d = 0; d < DIMENSIONS; d++) {
        double gap = points[point * DIMENSIONS + d] - centres[centre * DIMENSIONS + d];
        distance += gap * gap;
      }
      if (distance < least) {
        least = distance;
        nearest = centre;
      }
    }
    add(sums, nearest, point);
  }

  private void add(double[] sums, int centre, int point) {
    for (int d = 0; d < DIMENSIONS; d++) {
      sums[centre * (DIMENSIONS + 1) + d] += points[point * DIMENSIONS + d];
    }
    sums[centre * (DIMENSIONS + 1) + DIMENSIONS]++;
  }

  @Override
  public void serial() {
    result = new double[SUMS];
    for (int point = 0; point < count; point++) {
      assign(result, point);
    }
  }

  @Override
  public void pool() {
    result =
        IntStream.range(0, count)
            .parallel()
            .collect(
                () -> new double[SUMS],
                this::assign,
                (sums, more) -> Arrays.setAll(sums, i -> sums[i] + more[i]));
  }

  @Override
  public void omp() {
    double[] sums = new double[SUMS];
    // #omp parallel for reduction(+:sums)
    for (int point = 0; point < count; point++) {
      int nearest = 0;
      double least = Double.POSITIVE_INFINITY;
      for (int centre = 0; centre < CENTRES; centre++) {
        double distance = 0;
        // #omp simd reduction(+:distance)
        for (int d = 0; d < DIMENSIONS; d++) {
          double gap = points[point * DIMENSIONS + d] - centres[centre * DIMENSIONS + d];
          distance += gap * gap;
        }
        if (distance < least) {
          least = distance;
          nearest = centre;
        }
      }
      add(sums, nearest, point);
    }
    result = sums;
  }

  @Override
  public double checksum() {
    return Data.checksum(result);
  }
}
