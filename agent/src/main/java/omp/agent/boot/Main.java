package omp.agent.boot;

import java.util.List;
import java.util.function.ToIntFunction;

/** What {@code java -jar omp-agent.jar} starts. */
public final class Main {
  private Main() {}

  /** Runs one command, and exits with its status. */
  public static void main(String[] arguments) {
    @SuppressWarnings("unchecked")
    ToIntFunction<List<String>> commands =
        PrivateLoader.create("omp.agent.cli.CommandLine", ToIntFunction.class);
    System.exit(commands.applyAsInt(List.of(arguments)));
  }
}
