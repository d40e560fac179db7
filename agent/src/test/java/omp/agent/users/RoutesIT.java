package omp.agent.users;

import static omp.agent.harness.Product.agent;
import static omp.agent.harness.Sandbox.classPath;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import omp.agent.harness.Outcome;
import omp.agent.harness.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that take a source file to a parallel run. */
class RoutesIT extends User {
  @ParameterizedTest
  @ValueSource(strings = {"Sum.java", "Marked.java", "Nested.java"})
  void oneSourceFile(String file) {
    given(file);
    assertParallel(box.java(agent(), file)).silent();
  }

  @Test
  void aMistakeInOneSourceFileStopsIt() {
    given("Sum.java");
    edit("Sum.java", "reduction", "reducton");
    Outcome outcome = box.java(agent(), "Sum.java").run().failed();
    outcome.said("Sum.java:12: error", "did you mean 'reduction'?");
    assertEquals("", outcome.out());
  }

  @ParameterizedTest
  @ValueSource(strings = {"-g", "-g:none"})
  void compileThenRunWithoutTheSource(String debug) throws IOException {
    box.compile(debug, given("Sum.java")[0]).run().silent();
    Files.delete(path("Sum.java"));
    assertParallel(box.launch("Sum")).silent();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-g", "-g:none"})
  void markersNeedNoCompilerFlag(String debug) {
    box.javac(debug, "-cp", JAR, "-d", "out", given("Marked.java")[0]).run().silent();
    assertParallel(box.launch("Marked")).silent();
  }

  @Test
  void pragmasAreSerialJavaWithoutTheProduct() {
    box.java(given("Sum.java")).threads(3).run().printed(SERIAL).silent();
  }

  @Test
  void markersWithoutTheAgentAreSerialAndSaySoOnce() {
    compiled("Sum.java");
    assertSerialWithWarning(box.java("-cp", classPath("out", JAR), "Sum"), "-javaagent");
  }

  @Test
  void javacWithTheJarButNoAgentNamesFlagsThatWork() {
    given("Sum.java");
    Outcome refusal = box.javac("-cp", JAR, "-d", "out", "Sum.java").run().failed();
    refusal.said("pragma at line 9", "-J-javaagent:" + JAR);
    assertFalse(Files.exists(path("out/Sum.class")));

    List<String> arguments = new ArrayList<>(List.of("-cp", JAR, "-d", "out", "Sum.java"));
    refusal
        .err()
        .lines()
        .map(String::strip)
        .filter(line -> line.startsWith("--add-opens"))
        .forEach(flag -> arguments.add("-J" + flag));
    box.javac(arguments.toArray(String[]::new)).run().silent();
    assertParallel(box.launch("Sum")).silent();
  }

  @Test
  void theJarMayBeRenamedAndItsPathHaveSpaces() throws IOException {
    String flag = "-javaagent:" + Files.copy(Product.jar(), path("open mp 100%+#.jar"));
    assertParallel(box.java(flag, given("Sum.java")[0])).silent();
    box.javac(given("Nested.java")).run().silent();
    assertParallel(box.java(flag, "Nested")).silent();
    assertOneWarning(box.java(flag, given("Refused.java")[0]).run().printed("10123"));
  }
}
