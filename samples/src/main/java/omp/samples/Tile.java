package omp.samples;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A square block of the matrix that {@link Cholesky} factorises. */
final class Tile {
  private final double[][] rows;

  /** The block that lies this many rows below the diagonal; values fade away from the diagonal. */
  Tile(int size, int belowDiagonal) {
    rows = new double[size][size];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        double distance = belowDiagonal + i - j;
        rows[i][j] = distance == 0 ? 4 : 1 / (1 + distance * distance);
      }
    }
  }

  double get(int row, int column) {
    return rows[row][column];
  }

  /**
   * Replaces this tile by the X for which X times the transpose of {@code diagonal} gives it. For
   * the diagonal tile itself, that is its own factorisation.
   */
  @SuppressWarnings("ReferenceEquality")
  void solve(Tile diagonal) {
    for (int i = 0; i < rows.length; i++) {
      for (int j = 0; j < rows.length; j++) {
        double rest = rows[i][j] - dot(rows[i], diagonal.rows[j], j);
        if (diagonal != this || j < i) {
          rows[i][j] = rest / diagonal.rows[j][j];
        } else {
          rows[i][j] = j == i ? Math.sqrt(rest) : 0;
        }
      }
    }
  }

  /** Subtracts {@code left} times the transpose of {@code right}. */
  void subtractProduct(Tile left, Tile right) {
    for (int i = 0; i < rows.length; i++) {
      for (int j = 0; j < rows.length; j++) {
        rows[i][j] -= dot(left.rows[i], right.rows[j], rows.length);
      }
    }
  }

  private static double dot(double[] a, double[] b, int length) {
    double sum = 0;
    for (int k = 0; k < length; k++) {
      sum += a[k] * b[k];
    }
    return sum;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Tile tile && Arrays.deepEquals(rows, tile.rows);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(rows);
  }
}
