package omp.benchmarks.workload;

import java.util.stream.IntStream;

/** The product of two square matrices: each element is a row times a column, both contiguous. */
final class MatrixProduct implements Workload {
  private final int n;
  private final double[] rows;
  private final double[] columns;
  private final double[] product;

  MatrixProduct(int side) {
    n = side;
    rows = Data.doubles(n * n, 1);
    columns = Data.doubles(n * n, 2);
    product = new double[n * n];
  }

  private void multiplyRow(int i) {
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++) {
        sum += rows[i * n + k] * columns[j * n + k];
      }
      product[i * n + j] = sum;
    }
  }

  @Override
  public void serial() {
    for (int i = 0; i < n; i++) {
      multiplyRow(i);
    }
  }

  @Override
  public void pool() {
    IntStream.range(0, n).parallel().forEach(this::multiplyRow);
  }

  @Override
  public void omp() {
    // #omp parallel for
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        double sum = 0;
        // #omp simd reduction(+:sum)
        for (int k = 0; k < n; k++) {
          sum += rows[i * n + k] * columns[j * n + k];
        }
        product[i * n + j] = sum;
      }
    }
  }

  @Override
  public double checksum() {
    return Data.checksum(product);
  }
}
