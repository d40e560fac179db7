package omp.samples;

import java.util.Arrays;
import java.util.SplittableRandom;

/** The plainest parallel loop: no row of a product depends on another, so it needs no clause. */
final class MatrixProduct {
  private static final int SIZE = 900;

  private MatrixProduct() {}

  static double[][] parallel(double[][] a, double[][] b) {
    double[][] product = new double[a.length][];
    // #omp parallel for
    for (int i = 0; i < a.length; i++) {
      product[i] = times(a[i], b);
    }
    return product;
  }

  static double[][] serial(double[][] a, double[][] b) {
    return Arrays.stream(a).map(row -> times(row, b)).toArray(double[][]::new);
  }

  private static double[] times(double[] row, double[][] matrix) {
    double[] result = new double[matrix[0].length];
    for (int k = 0; k < row.length; k++) {
      for (int j = 0; j < result.length; j++) {
        result[j] += row[k] * matrix[k][j];
      }
    }
    return result;
  }

  static double[][] random(int rows, int columns, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[][] matrix = new double[rows][];
    Arrays.setAll(matrix, row -> random.doubles(columns).toArray());
    return matrix;
  }

  static void run() {
    double[][] a = random(SIZE, SIZE, 1);
    double[][] b = random(SIZE, SIZE, 2);
    double[][] product = Race.run(() -> serial(a, b), () -> parallel(a, b));
    System.out.println("the product's first element is " + product[0][0]);
  }
}
