package omp.agent.tools;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import omp.agent.harness.Command;
import omp.agent.harness.Product;
import omp.agent.harness.Sandbox;

/** Test programs, compiled once in one folder and run in others. */
record Programs(Path folder) {
  static Programs compile(Path folder, String... sources) {
    var box = new Sandbox(folder);
    var arguments = new ArrayList<>(List.of("-g", "-encoding", "UTF-8"));
    for (String source : sources) {
      box.copy("/tools/" + source);
      arguments.add(source);
    }
    box.compile(arguments.toArray(String[]::new)).run().succeeded();
    return new Programs(folder);
  }

  /** Runs under the agent with {@code workplace} as the current folder and on the class path. */
  Command launch(Path workplace, String... arguments) {
    var words =
        new ArrayList<>(
            List.of(Product.agent(), "-cp", Sandbox.classPath(folder.resolve("out"), ".")));
    words.addAll(List.of(arguments));
    return new Sandbox(workplace).java(words.toArray(String[]::new));
  }

  /** Returns {@code File.java:line} of the line that ends in the comment {@code // mark}. */
  String at(String source, String mark) {
    List<String> lines = read(folder.resolve(source)).lines().toList();
    String line =
        lines.stream().filter(text -> text.endsWith("// " + mark)).findFirst().orElseThrow();
    return source + ":" + (lines.indexOf(line) + 1);
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void assertHolds(String text, String... phrases) {
    for (String phrase : phrases) {
      assertTrue(text.contains(phrase), () -> "No '" + phrase + "' in:\n" + text);
    }
  }

  /** Returns the path of a program, and skips the test where it is not installed. */
  static String installed(String name) {
    var found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(found.isPresent(), name + " is not installed");
    return found.orElseThrow().toString();
  }
}
