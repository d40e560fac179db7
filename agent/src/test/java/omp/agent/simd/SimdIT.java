package omp.agent.simd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import omp.agent.harness.Product;
import omp.agent.harness.Sandbox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A simd loop through the whole product: cold, hot, and woven. */
class SimdIT {
  private static final String PROGRAM =
      """
      import java.util.*;

      public class Dot {
        static double dot(double[] a, double[] b, int n) {
          double sum = 0;
          //#omp parallel for simd reduction(+:sum)
          for (int i = 0; i < n; i++) sum += a[i] * b[i];
          return sum;
        }

        static double sines(double[] a) {
          double sum = 0;
          //#omp simd reduction(+:sum)
          for (int i = 0; i < a.length; i++) sum += Math.sin(a[i]);
          return sum;
        }

        static boolean compiling() {
          return Thread.getAllStackTraces().keySet().stream()
              .anyMatch(thread -> thread.getName().equals("omp-vectoriser"));
        }

        public static void main(String[] args) {
          double[] a = new SplittableRandom(1).doubles(100_003, -1, 1).toArray();
          double[] b = new SplittableRandom(2).doubles(100_003, -1, 1).toArray();
          double serial = 0, serialSines = 0;
          for (int i = 0; i < a.length; i++) serial += a[i] * b[i];
          for (double x : a) serialSines += Math.sin(x);
          double cold = dot(a, b, a.length);
          if (Math.abs(cold - serial) + Math.abs(sines(a) - serialSines) > 1e-9) throw new Error();
          // The first stretch makes the loop hot, and the second runs once its kernel is ready.
          for (int stretch = 0; stretch < 2; stretch++) {
            for (int call = 0; call < 3000 || compiling(); call++) {
              if (dot(a, b, a.length) != cold) throw new Error("the bits changed");
            }
          }
          try {
            dot(a, Arrays.copyOf(b, 100_000), 100_001);
          } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println(cold + " " + e.getMessage() + " " + e.getStackTrace()[0].getLineNumber());
          }
        }
      }
      """;

  @Test
  void everyRouteGivesTheSameBitsAndExceptions(@TempDir Path folder) {
    Sandbox box = new Sandbox(folder).write("Dot.java", PROGRAM);
    box.compile("Dot.java").run().silent();
    String underAgent =
        box.java(Product.agent("report"), "-Xlog:class+load:file=classes.log", "-cp", "out", "Dot")
            .threads(3)
            .run()
            .said("vectorised, 16 lanes", "it calls Math.sin; 4 scalar accumulators")
            .out();
    assertTrue(
        underAgent.strip().endsWith("Index 100000 out of bounds for length 100000 7"), underAgent);
    assertTrue(box.read("classes.log").contains("jdk.incubator.vector.DoubleVector "));
    box.cli("weave", "out", "woven").run().succeeded();
    String classPath = Sandbox.classPath("woven", Product.jar());
    assertEquals(underAgent, box.java("-cp", classPath, "Dot").threads(3).run().silent().out());
  }
}
