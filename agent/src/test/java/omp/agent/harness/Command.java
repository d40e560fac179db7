package omp.agent.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A process to run, which inherits no OpenMP setting and no JVM option from the environment. */
public final class Command {
  private static final Pattern SETTINGS =
      Pattern.compile("(OMP|KMP|GOMP)_.*|CLASSPATH|JAVA_TOOL_OPTIONS|(JDK)?_JAVAC?_OPTIONS");

  private final ProcessBuilder builder;
  private Duration timeout = Duration.ofMinutes(2);

  Command(Path folder, List<String> words) {
    builder = new ProcessBuilder(words).directory(folder.toFile());
    builder.environment().keySet().removeIf(SETTINGS.asMatchPredicate());
  }

  public Command env(String name, String value) {
    return env(Map.of(name, value));
  }

  public Command env(Map<String, String> variables) {
    builder.environment().putAll(variables);
    return this;
  }

  /** Sets {@code OMP_NUM_THREADS}. */
  public Command threads(int count) {
    return env("OMP_NUM_THREADS", Integer.toString(count));
  }

  public Command timeout(Duration limit) {
    timeout = limit;
    return this;
  }

  /** Runs to the end. A process that outlasts the time-out is killed, and the test fails. */
  public Outcome run() {
    try {
      Path out = Files.createTempFile("omp", ".out");
      Path err = Files.createTempFile("omp", ".err");
      try {
        return runInto(out, err);
      } finally {
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError("Interrupted while running " + builder.command(), e);
    }
  }

  private Outcome runInto(Path out, Path err) throws IOException, InterruptedException {
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    process.getOutputStream().close();
    boolean ended;
    try {
      ended = process.waitFor(timeout.toMillis(), MILLISECONDS);
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    var outcome = new Outcome(builder.command(), process.waitFor(), text(out), text(err));
    if (!ended) {
      throw new AssertionError("Still running after " + timeout + ": " + outcome);
    }
    return outcome;
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8).replace("\r\n", "\n");
  }
}
