package omp.benchmarks.driver;

import static omp.benchmarks.driver.Workshop.command;
import static omp.benchmarks.driver.Workshop.run;
import static omp.benchmarks.driver.Workshop.tool;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** Times whole processes, in turn under omp-agent and under an agent that does nothing. */
final class StartUp {
  private static final int RUNS = 15;

  private final Workshop workshop;

  StartUp(Workshop workshop) {
    this.workshop = workshop;
  }

  Map<Contender, Double> time(Row row) throws IOException {
    String main = row.benchmark;
    Path java = tool("java");
    Path agent = workshop.agentJar;
    Path source = row.size > 0 ? manyClasses(row.size) : source(main);
    Path plain = workshop.once(main + ".jar", jar -> pack(source, jar));
    Path classes = row.size > 0 ? plain : lowered(source);
    ProcessBuilder ours =
        row.woven
            ? command(
                java,
                "-cp",
                workshop.woven("start-woven", classes) + File.pathSeparator + agent,
                main)
            : command(java, "-javaagent:" + agent, "-cp", classes, main);
    ProcessBuilder baseline = command(java, "-javaagent:" + emptyAgent(), "-cp", plain, main);
    if (!run(ours).equals(run(baseline))) {
      throw new IOException(main + " prints something else under omp-agent");
    }
    double[][] times = new double[2][RUNS];
    for (int i = 0; i < 2 * RUNS; i++) {
      long start = System.nanoTime();
      run(i % 2 == 0 ? ours : baseline);
      times[i % 2][i / 2] = (double) (System.nanoTime() - start);
    }
    Arrays.stream(times).forEach(Arrays::sort);
    return Map.of(Contender.OMP, times[0][RUNS / 2], Contender.EMPTY_AGENT, times[1][RUNS / 2]);
  }

  private Path source(String name) {
    return workshop.module.resolve("src/main/startup/" + name + ".java");
  }

  private Path lowered(Path source) throws IOException {
    Path agent = workshop.agentJar;
    return workshop.once(
        source.getFileName() + ".lowered",
        out ->
            run(command(tool("javac"), "-J-javaagent:" + agent, "-cp", agent, "-d", out, source)));
  }

  private Path emptyAgent() throws IOException {
    return workshop.once("empty.jar", jar -> pack(source("EmptyAgent"), jar));
  }

  /** Compiles a file without the plugin, into a jar whose manifest names the empty agent. */
  private void pack(Path source, Path jar) throws IOException {
    Path classes = Path.of(jar + ".classes");
    Path manifest =
        workshop.once("manifest", file -> Files.writeString(file, "Premain-Class: EmptyAgent\n"));
    run(command(tool("javac"), "-cp", classes, "-d", classes, source));
    run(command(tool("jar"), "cfm", jar, manifest, "-C", classes, "."));
  }

  private Path manyClasses(int count) throws IOException {
    StringBuilder calls = new StringBuilder();
    StringBuilder classes = new StringBuilder();
    for (int i = 0; i < count; i++) {
      calls.append("sum += C%d.value(sum);\n".formatted(i));
      classes.append(
          """
          class C%d {
            static int value(int seed) {
              return new StringBuilder("class %d").append(seed).toString().hashCode();
            }
          }
          """
              .formatted(i, i));
    }
    String text =
        """
        public class ManyClasses {
          public static void main(String[] args) {
            int sum = 0;
            %s
            System.out.println(sum);
          }
        }
        %s\
        """
            .formatted(calls, classes);
    return workshop.once("ManyClasses.java", file -> Files.writeString(file, text));
  }
}
