package omp.agent.simd;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import omp.Omp;
import omp.agent.harness.Outcome;
import omp.agent.harness.Product;
import omp.agent.harness.Sandbox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loops with simd through the whole product: cold, hot, and woven. */
class SimdIT {
  /** Otherwise hot code throws exceptions that have no message to compare. */
  private static final String MESSAGES = "-XX:-OmitStackTraceInFastThrow";

  @Test
  void everyRouteGivesTheSameBitsAndExceptions(@TempDir Path folder) {
    Sandbox box = new Sandbox(folder).copy("/simd/Forms.java");
    box.compile("Forms.java").run().silent();
    String log = "-Xlog:class+load:file=classes.log";
    String bits =
        box.java(Product.agent("report"), MESSAGES, log, "-cp", "out", "Forms", "8")
            .threads(3)
            .run()
            .succeeded()
            .said(
                "vectorised, 16 lanes",
                "vectorised, 8 lanes",
                "vectorised, 4 lanes",
                "other than counter + invariant; 4 scalar accumulators")
            .out();
    assertEquals(
        8, box.read("classes.log").lines().filter(line -> line.contains(".VectorKernel/")).count());

    box.cli("weave", "out", "woven").run().succeeded();
    for (Path library : List.of(Product.jar(), Sandbox.locationOf(Omp.class))) {
      String classPath = Sandbox.classPath("woven", library);
      Outcome woven = box.java(MESSAGES, "-cp", classPath, "Forms", "1").threads(3).run();
      assertEquals(bits, woven.silent().out());
    }
  }

  @Test
  void unusualLoopsGiveTheSerialResult(@TempDir Path folder) {
    Sandbox box = new Sandbox(folder).copy("/simd/Unusual.java");
    String serial = box.java("Unusual.java").run().succeeded().out();
    Outcome marked = box.java(Product.agent("report"), "Unusual.java").run().succeeded();
    assertEquals(serial, marked.said("vectorised, 8 lanes").out());
  }
}
