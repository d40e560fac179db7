package omp.agent.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** The JDK under test: {@code -Domp.test.jdk=HOME}, or else the one that runs the tests. */
public final class Jdk {
  private Jdk() {}

  public static Path home() {
    String chosen = System.getProperty("omp.test.jdk", "");
    return Path.of(chosen.isBlank() ? System.getProperty("java.home") : chosen);
  }

  /** The path of {@code java}, {@code javac}, {@code jlink} and the like. */
  public static String tool(String name) {
    return home().resolve("bin").resolve(name).toString();
  }

  /** The feature release, such as 17 or 25. */
  public static int feature() {
    var release = new Properties();
    try (var reader = Files.newBufferedReader(home().resolve("release"))) {
      release.load(reader);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Integer.parseInt(release.getProperty("JAVA_VERSION").replaceAll("\"(\\d+).*", "$1"));
  }
}
