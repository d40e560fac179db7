package omp.agent.users;

import static omp.agent.harness.Product.agent;
import static omp.agent.harness.Sandbox.classPath;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import omp.agent.harness.Outcome;
import org.junit.jupiter.api.Test;

/** Builds whose compiler has other plugins and processors, or is not javac. */
class CompilersIT extends User {
  @Test
  void lombokOnAProcessorPathThatLacksTheJar() {
    given("Sum.java");
    edit("Sum.java", "public class Sum {", "public class Sum { @lombok.Getter int end = 1000;");
    edit("Sum.java", "i < 1000", "i < getEnd()");
    String lombok = neighbours("lombok");
    box.compile("-cp", lombok, "-processorpath", lombok, "Sum.java").run().succeeded();
    assertParallel(box.launch("Sum")).silent();
  }

  @Test
  void errorProneFindsNoFaultInLoweredCode() {
    List<String> arguments = new ArrayList<>(List.of(given("Sum.java")));
    for (String name : "api code comp file main model parser processing tree util".split(" ", -1)) {
      arguments.add("-J--add-opens=jdk.compiler/com.sun.tools.javac." + name + "=ALL-UNNAMED");
    }
    arguments.addAll(List.of("-XDcompilePolicy=simple", "--should-stop=ifError=FLOW"));
    arguments.addAll(List.of("-processorpath", neighbours("error-prone"), "-Xlint:all", "-Werror"));
    arguments.add("-Xplugin:ErrorProne -Xep:DefaultPackage:OFF");
    box.compile(arguments.toArray(String[]::new)).run().succeeded();
    assertParallel(box.launch("Sum")).silent();

    edit("Sum.java", "sum += i;", "sum += i; \"text\".trim();");
    box.compile(arguments.toArray(String[]::new))
        .run()
        .failed()
        .said("Sum.java:17", "ReturnValueIgnored");
  }

  @Test
  void kotlinLoopsAreParallelOrRefusedAtTheirLine() {
    String library = neighbours("kotlin-kotlin-stdlib");
    box.java(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            neighbours("kotlin-"),
            "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
            "-no-stdlib",
            "-no-reflect",
            "-cp",
            classPath(library, JAR),
            "-d",
            "out",
            given("Loops.kt")[0])
        .timeout(Duration.ofMinutes(5))
        .run()
        .succeeded();
    Outcome outcome =
        box.java(agent(), "-cp", classPath("out", library), "LoopsKt").threads(2).run();
    outcome.printed(
        """
        until 499500 parallel
        elements 499500 parallel
        closed 500500 serial
        stepped 250500 serial
        clause 499500 serial
        """);
    assertEquals(
        3,
        outcome
            .err()
            .lines()
            .filter(line -> line.matches(".*Loops.kt:\\d+.*Fix:.*in Kotlin.*"))
            .count(),
        outcome::toString);
  }
}
