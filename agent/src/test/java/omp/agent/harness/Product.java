package omp.agent.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The packaged jar under test, named by the system property {@code omp.test.jar}. */
public final class Product {
  private static final Path JAR = copyOutsideCheckout();

  private Product() {}

  /** A copy of the jar with nothing beside it, so that it must be self-contained. */
  public static Path jar() {
    return JAR;
  }

  /** The {@code -javaagent} flag with the given agent options. */
  public static String agent(String... options) {
    return "-javaagent:" + JAR + (options.length == 0 ? "" : "=" + String.join(",", options));
  }

  /** The root of the checkout, for tests of its docs, scripts and examples. */
  public static Path checkout() {
    Path folder = Path.of("").toAbsolutePath();
    while (!Files.isDirectory(folder.resolve(".mvn"))) {
      folder = folder.getParent();
    }
    return folder;
  }

  private static Path copyOutsideCheckout() {
    Path built =
        checkout().resolve(System.getProperty("omp.test.jar", "agent/target/omp-agent.jar"));
    try {
      Path folder = Files.createTempDirectory("omp-agent");
      folder.toFile().deleteOnExit();
      Path copy = Files.copy(built, folder.resolve("omp-agent.jar"));
      copy.toFile().deleteOnExit();
      return copy;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot copy " + built + ": run `mvn verify`", e);
    }
  }
}
