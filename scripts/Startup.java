import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Times whole JVMs under omp-agent and under an agent that does nothing, turn about, and prints the
 * medians. Usage, after a build: {@code java scripts/Startup.java [ROUNDS]}.
 */
public class Startup {
  private static final int CLASSES = 3000;
  private static final Path AGENT = Path.of("agent/target/omp-agent.jar").toAbsolutePath();

  private static final String REGION =
      """
      public class Main {
        public static void main(String[] arguments) {
          long sum = 0;
          //#omp parallel for reduction(+:sum)
          for (int i = 0; i < 100_000; i++) sum += i % 7;
          System.out.println(sum);
        }
      }
      """;

  private static final String LOADER =
      """
      public class Main {
        public static void main(String[] arguments) throws Exception {
          for (int i = 0; i < %d; i++) Class.forName("app.C".concat(Integer.toString(i)));
        }
      }
      """;

  private static final String METHOD =
      """
      public String m%d(java.util.Map<String, Integer> counts) {
        StringBuilder text = new StringBuilder("method %<d");
        for (String name : counts.keySet()) text.append(name).append(counts.get(name));
        return text.toString();
      }
      """;

  private static Path work;

  public static void main(String[] arguments) throws Exception {
    int rounds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 31;
    work = Files.createTempDirectory("omp-startup");
    try {
      build();
      compare("One region", "serial", "marked", rounds);
      compare(CLASSES + " unmarked classes", "many.jar", "many.jar", rounds);
    } finally {
      try (var files = Files.walk(work)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    }
  }

  private static void build() throws Exception {
    write("e/Empty.java", "public class Empty { public static void premain(String options) {} }");
    write("manifest", "Premain-Class: Empty\n");
    run("javac", "e/Empty.java");
    run("jar", "cfm", "empty.jar", "manifest", "-C", "e", "Empty.class");

    write("r/Main.java", REGION);
    run("javac", "-d", "serial", "r/Main.java");
    run("javac", "-J-javaagent:" + AGENT, "-cp", AGENT.toString(), "-d", "marked", "r/Main.java");

    StringBuilder methods = new StringBuilder();
    for (int i = 0; i < 12; i++) methods.append(METHOD.formatted(i));
    StringBuilder classes = new StringBuilder("package app;\n");
    for (int i = 0; i < CLASSES; i++) classes.append("class C" + i + " {" + methods + "}\n");
    write("m/Classes.java", classes.toString());
    write("m/Main.java", LOADER.formatted(CLASSES));
    run("javac", "-g", "-d", "many", "m/Classes.java", "m/Main.java");
    run("jar", "cf", "many.jar", "-C", "many", ".");
  }

  private static void compare(String name, String baseline, String subject, int rounds)
      throws Exception {
    double[] empty = new double[rounds];
    double[] ours = new double[rounds];
    double[] ratios = new double[rounds];
    for (int i = 0; i < rounds; i++) {
      empty[i] = run("java", "-javaagent:empty.jar", "-cp", baseline, "Main");
      ours[i] = run("java", "-javaagent:" + AGENT, "-cp", subject, "Main");
      ratios[i] = ours[i] / empty[i];
    }
    System.out.printf(
        "%-24s empty agent %4.0f ms, omp-agent %4.0f ms, ratio %.2f%n",
        name, median(empty), median(ours), median(ratios));
  }

  private static double median(double[] values) {
    Arrays.sort(values);
    return values[values.length / 2];
  }

  /** Runs a tool of this JDK, and returns its wall time in milliseconds. */
  private static double run(String tool, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", tool).toString());
    ProcessBuilder builder = new ProcessBuilder(command).directory(work.toFile()).inheritIO();
    long start = System.nanoTime();
    if (builder.redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor() != 0) {
      throw new IllegalStateException("Failed: " + command);
    }
    return (System.nanoTime() - start) / 1e6;
  }

  private static void write(String name, String text) throws IOException {
    Files.createDirectories(work.resolve(name).getParent());
    Files.writeString(work.resolve(name), text);
  }
}
