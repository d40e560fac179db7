package omp.agent.users;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import omp.agent.harness.Command;
import omp.agent.harness.Outcome;
import omp.agent.harness.Product;
import omp.agent.harness.Sandbox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A user with an empty folder, the jar, and the programs under {@code /users}. */
abstract class User {
  static final String JAR = Product.jar().toString();

  /** What the programs print when nothing is parallel. */
  static final String SERIAL = "499500 on 1";

  Sandbox box;

  @BeforeEach
  void makeFolder(@TempDir Path folder) throws IOException {
    box = new Sandbox(Files.createDirectory(folder.resolve("my work")));
  }

  /** Copies programs in, and returns their file names. */
  String[] given(String... files) {
    Stream.of(files).forEach(file -> box.copy("/users/" + file));
    return files;
  }

  /** Compiles programs into {@code out} with the plugin, and deletes their sources. */
  void compiled(String... files) {
    box.compile(given(files)).run().silent();
    Stream.of(files).forEach(file -> path(file).toFile().delete());
  }

  Path path(String name) {
    return box.folder().resolve(name);
  }

  void edit(String file, String from, String to) {
    box.write(file, box.read(file).replace(from, to));
  }

  /** Packs a folder into a jar whose entries are not compressed, as nested jars must be. */
  void pack(String folder, String jar, String... manifest) {
    box.write("manifest.txt", String.join("\n", manifest) + "\n");
    String[] arguments =
        Stream.of("-c", "-0", "-f", path(jar), "-m", path("manifest.txt"), "-C", path(folder), ".")
            .map(Object::toString)
            .toArray(String[]::new);
    assertEquals(
        0, ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments));
  }

  /** The path of the jars that the build fetched for these tests, by the start of their names. */
  static String neighbours(String prefix) {
    try (var jars = Files.list(Product.checkout().resolve("agent/target/neighbours"))) {
      List<Path> found = jars.filter(j -> j.getFileName().toString().startsWith(prefix)).toList();
      assertFalse(found.isEmpty(), prefix);
      return Sandbox.classPath(found.toArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The program gives the serial sum, from three threads. */
  static Outcome assertParallel(Command program) {
    return program.threads(3).run().printed("499500 on 3");
  }

  /** The program runs on one thread, and its only message holds the phrases. */
  static void assertSerialWithWarning(Command program, String... phrases) {
    assertOneWarning(program.threads(3).run().printed(SERIAL), phrases);
  }

  static void assertOneWarning(Outcome outcome, String... phrases) {
    outcome.said("OMP: Warning: ").said(phrases);
    assertEquals(1, outcome.err().lines().count(), outcome::toString);
  }
}
