package omp.internal.stats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import omp.internal.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
  @Test
  void fileNamesExpand() {
    var run = new RunInfo("a.Main$1", 42, LocalDateTime.of(2020, 3, 4, 5, 6, 7), 2, Map.of());
    assertEquals("a.Main$1-42-2020-03-04-050607.%x%", run.expand("%e-%p-%t.%%%x%"));
  }

  @ParameterizedTest
  @CsvSource({
    "com.acme.Solver data.jar 3, com.acme.Solver",
    "solver/com.acme.Solver, com.acme.Solver",
    "jdk.compiler/com.sun.tools.javac.launcher.Main Pi.java Other.java, Pi",
    "jdk.compiler/com.sun.tools.javac.launcher.SourceLauncher /my work/src/Pi.java 9, Pi",
    "'', java"
  })
  void theProgramIsItsMainClass(String command, String name) {
    assertEquals(name, RunInfo.mainClass(command));
  }

  @Test
  void aJarIsAskedForItsMainClass(@TempDir Path folder) throws IOException {
    var manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, "com.acme.Solver");
    Path jar = folder.resolve("my app.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    assertEquals("com.acme.Solver", RunInfo.mainClass(jar + " input.jar"));
  }

  @Test
  void usersNamesStayText() {
    assertEquals("Plain.java:3", Csv.cell("Plain.java:3"));
    assertEquals("\"'=SUM(1,\"\"2\"\") x\"", Csv.cell("=SUM(1,\"2\")\nx"));
    assertEquals("\"\\u003c/script>\\\"\\\\\\u000a\\u00e9\"", Json.of("</script>\"\\\né"));
  }
}
