package omp.agent.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import omp.agent.harness.Command;
import omp.agent.harness.Jdk;
import omp.agent.harness.Outcome;
import omp.agent.harness.Product;
import omp.agent.harness.Sandbox;

/**
 * Programs from the resource folder {@code runtime}, woven once so that each JVM starts quickly.
 */
record Programs(Sandbox box) {
  static Programs build(Path folder, String... classes) {
    var box = new Sandbox(folder);
    String[] sources =
        Stream.concat(Stream.of("Probe"), Stream.of(classes))
            .map(name -> name + ".java")
            .toArray(String[]::new);
    Stream.of(sources).forEach(source -> box.copy("/runtime/" + source));
    box.compile(sources).run().silent();
    box.cli("weave", "out", "woven").run().silent();
    return new Programs(box);
  }

  /**
   * Runs a probe on the woven classes.
   *
   * @param line {@code [NAME=value...] [-flag...] Class method [number...]}, as in a shell
   */
  Outcome run(String line) {
    return run(List.of(Jdk.tool("java"), "-cp", Sandbox.classPath("woven", Product.jar())), line);
  }

  /** Runs such a line on the classes that are not woven, under the agent. */
  Outcome runWithAgent(String line) {
    return run(List.of(Jdk.tool("java"), Product.agent(), "-cp", "out"), line);
  }

  /** Runs such a line, whose flags and arguments follow the given words. */
  Outcome run(List<String> start, String line) {
    List<String> words = List.of(line.strip().split(" +"));
    List<String> variables = words.stream().takeWhile(word -> word.matches("\\w+=.*")).toList();
    List<String> rest = new ArrayList<>(words.subList(variables.size(), words.size()));
    rest.add((int) rest.stream().takeWhile(word -> word.startsWith("-")).count(), "Probe");
    rest.addAll(0, start);
    Command command = box.command(rest.toArray(String[]::new));
    for (String variable : variables) {
      int equals = variable.indexOf('=');
      command.env(variable.substring(0, equals), variable.substring(equals + 1));
    }
    return command.timeout(Duration.ofSeconds(120 + Long.getLong("omp.test.stress", 0))).run();
  }

  /** Asserts the output, and silence or one warning that has all these words. */
  static void assertRow(Outcome outcome, String printed, String warning) {
    outcome.printed(printed);
    if (warning == null) {
      outcome.silent();
    } else {
      outcome.said("OMP: Warning").said(warning.split(" "));
      assertEquals(1, outcome.err().lines().count(), outcome::toString);
    }
  }
}
