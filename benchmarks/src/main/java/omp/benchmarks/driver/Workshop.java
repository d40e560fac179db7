package omp.benchmarks.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds the programs that are not Maven's to build, each once in a run, and runs commands. */
final class Workshop {
  final Path agentJar;
  final Path module;

  private final Path scratch;
  private final Map<String, Path> built = new HashMap<>();

  /** Makes a file or folder. */
  interface Recipe {
    void make(Path product) throws IOException;
  }

  Workshop(Path root, Path scratch) {
    this.agentJar = root.resolve("agent/target/omp-agent.jar");
    this.module = root.resolve("benchmarks");
    this.scratch = scratch;
  }

  Path once(String name, Recipe recipe) throws IOException {
    Path product = built.get(name);
    if (product == null) {
      product = scratch.resolve(name);
      recipe.make(product);
      built.put(name, product);
    }
    return product;
  }

  Path twin(Contender runtime) throws IOException {
    return once(
        runtime.heading,
        binary -> {
          List<Object> command = new ArrayList<>();
          command.addAll(List.of(compiler(runtime), "-O3", "-march=native", "-fopenmp"));
          try (Stream<Path> files = Files.list(module.resolve("src/main/c"))) {
            command.addAll(files.filter(file -> file.toString().endsWith(".c")).toList());
          }
          command.addAll(List.of("-lm", "-o", binary));
          run(command(command.toArray()));
        });
  }

  Path woven(String name, Path classes) throws IOException {
    return once(name, out -> run(command(tool("java"), "-jar", agentJar, "weave", classes, out)));
  }

  static String compiler(Contender runtime) {
    return runtime == Contender.LIBOMP
        ? System.getenv().getOrDefault("CLANG", "clang-19")
        : System.getenv().getOrDefault("GCC", "gcc");
  }

  static Path tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name);
  }

  static ProcessBuilder command(Object... words) {
    return new ProcessBuilder(Arrays.stream(words).map(String::valueOf).toList())
        .redirectError(ProcessBuilder.Redirect.INHERIT);
  }

  /** Returns the standard output of a command that has to succeed. */
  static String run(ProcessBuilder command) throws IOException {
    Process process = command.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(String.join(" ", command.command()) + " failed\n" + output);
    }
    return output.strip();
  }
}
