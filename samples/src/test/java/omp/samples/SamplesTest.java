package omp.samples;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The build runs these under the agent, in strict mode, with three threads. */
class SamplesTest {
  @Test
  void regionsHaveThreeThreads() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    // #omp parallel
    threads.add(Thread.currentThread());
    assertEquals(3, threads.size());
  }

  @Test
  void pi() {
    assertEquals(Math.PI, Pi.parallel(100_001), 1e-10);
  }

  @Test
  void matrixProduct() {
    double[][] product = MatrixProduct.parallel(new double[][] {{1, 2}}, new double[][] {{3}, {4}});
    assertArrayEquals(new double[][] {{11}}, product);
    double[][] a = MatrixProduct.random(37, 20, 1);
    double[][] b = MatrixProduct.random(20, 11, 2);
    assertArrayEquals(MatrixProduct.serial(a, b), MatrixProduct.parallel(a, b));
  }

  @Test
  void mandelbrotWritesAPicture(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("set.png");
    Samples.main(new String[] {"Mandelbrot", file.toString()});
    assertEquals(0xff000000, ImageIO.read(file.toFile()).getRGB(800, 400));
  }

  @Test
  void heatDiffusion() {
    assertEquals(40, HeatDiffusion.parallel(3, 1)[1][1]);
    assertArrayEquals(HeatDiffusion.serial(30, 51), HeatDiffusion.parallel(30, 51));
  }

  @Test
  void queens() {
    assertEquals(92, Queens.serial(new int[0], 8));
    assertEquals(724, Queens.parallel(10));
  }

  @Test
  void mergeSort() {
    for (int length : new int[] {0, 1, 2, 100_003}) {
      int[] values = new SplittableRandom(length).ints(length).toArray();
      assertArrayEquals(Arrays.stream(values).sorted().toArray(), MergeSort.parallel(values));
    }
  }

  @Test
  void choleskyFactorMultipliesBackToTheMatrix() {
    Tile[][] factor = Cholesky.parallel(Cholesky.matrix(7, 5));
    assertArrayEquals(Cholesky.serial(Cholesky.matrix(7, 5)), factor);
    Tile[][] rest = Cholesky.matrix(7, 5);
    for (int i = 0; i < rest.length; i++) {
      for (int j = 0; j <= i; j++) {
        for (int k = 0; k <= j; k++) {
          rest[i][j].subtractProduct(factor[i][k], factor[j][k]);
        }
        for (int cell = 0; cell < 25; cell++) {
          assertEquals(0, rest[i][j].get(cell / 5, cell % 5), 1e-12);
        }
      }
    }
  }

  @Test
  void aWrongResultIsReported() {
    assertThrows(IllegalStateException.class, () -> Race.run(() -> 1, () -> 2));
  }
}
