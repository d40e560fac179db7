package omp.agent.users;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import omp.agent.harness.Command;
import omp.agent.harness.Outcome;
import omp.agent.harness.Product;
import omp.agent.harness.Sandbox;
import omp.internal.link.Lowered;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Class files of every format so far still run in parallel, and give the serial result. */
class FormatIT {
  static IntStream formats() {
    return IntStream.rangeClosed(1, Lowered.FORMAT);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void storedClassFilesRun(int format, @TempDir Path folder) {
    String lowered = "lowered-" + format + ".jar";
    String woven = "woven-" + format + ".jar";
    Sandbox box =
        new Sandbox(folder)
            .copy("/formats/Stored.java")
            .copy("/formats/" + lowered)
            .copy("/formats/" + woven);
    String serial = box.java("Stored.java").run().succeeded().out();

    assertParallel(serial, box.java(Product.agent("strict"), "-cp", lowered, "Stored"));
    assertParallel(serial, box.java(Product.agent("strict"), "-cp", woven, "Stored"));
    assertParallel(serial, box.java("-cp", Sandbox.classPath(woven, Product.jar()), "Stored"));
  }

  private static void assertParallel(String serial, Command command) {
    Outcome outcome = command.env(Map.of("OMP_NUM_THREADS", "3")).run().succeeded();
    assertEquals(serial, outcome.out());
    assertTrue(outcome.err().matches("3 threads\\s*"), outcome.err());
  }
}
