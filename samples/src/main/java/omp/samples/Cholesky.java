package omp.samples;

/**
 * Task dependences: factorises a matrix as L times its transpose, tile by tile. Each task names the
 * tiles that it reads and writes, and the runtime finds an order with no barrier between steps.
 */
final class Cholesky {
  private static final int TILES = 20;
  private static final int TILE_SIZE = 64;

  private Cholesky() {}

  /** Overwrites the lower triangle of tiles with L. */
  static Tile[][] parallel(Tile[][] a) {
    // #omp parallel
    // #omp single
    for (int k = 0; k < a.length; k++) {
      // #omp task depend(inout: a[k][k])
      a[k][k].solve(a[k][k]);
      for (int i = k + 1; i < a.length; i++) {
        // #omp task depend(in: a[k][k]) depend(inout: a[i][k])
        a[i][k].solve(a[k][k]);
        for (int j = k + 1; j <= i; j++) {
          // #omp task depend(in: a[i][k], a[j][k]) depend(inout: a[i][j])
          a[i][j].subtractProduct(a[i][k], a[j][k]);
        }
      }
    }
    return a;
  }

  static Tile[][] serial(Tile[][] a) {
    for (int k = 0; k < a.length; k++) {
      for (int i = k; i < a.length; i++) {
        a[i][k].solve(a[k][k]);
        for (int j = k + 1; j <= i; j++) {
          a[i][j].subtractProduct(a[i][k], a[j][k]);
        }
      }
    }
    return a;
  }

  /** The lower triangle of a symmetric matrix whose heavy diagonal makes it positive definite. */
  static Tile[][] matrix(int tiles, int tileSize) {
    Tile[][] a = new Tile[tiles][];
    for (int i = 0; i < tiles; i++) {
      a[i] = new Tile[i + 1];
      for (int j = 0; j <= i; j++) {
        a[i][j] = new Tile(tileSize, (i - j) * tileSize);
      }
    }
    return a;
  }

  static void run() {
    Tile[][] factor =
        Race.run(() -> serial(matrix(TILES, TILE_SIZE)), () -> parallel(matrix(TILES, TILE_SIZE)));
    System.out.println(
        "the factor's last tile starts with " + factor[TILES - 1][TILES - 1].get(0, 0));
  }
}
