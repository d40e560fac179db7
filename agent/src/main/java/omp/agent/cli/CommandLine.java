package omp.agent.cli;

import java.io.PrintStream;
import java.util.List;
import java.util.function.ToIntFunction;
import omp.agent.boot.Main;
import omp.internal.link.Lowered;
import omp.internal.place.TopologyReport;

/** Picks the command that the first argument names, and returns its exit status. */
public final class CommandLine implements ToIntFunction<List<String>> {
  /** The exit status for arguments that make no sense. */
  static final int MISUSE = 2;

  private static final String USAGE =
      """
      omp-agent: OpenMP for Java

      Run a program:      java -javaagent:omp-agent.jar[=OPTIONS] Program.java
      Compile pragmas:    javac -J-javaagent:omp-agent.jar -cp omp-agent.jar -d out Program.java
      Run a command:      java -jar omp-agent.jar COMMAND

      Agent options, separated by commas:
        report                  print a line for each construct, with each variable's sharing
        strict                  throw at a construct that cannot be rewritten
        dump=DIR                save each rewritten class under DIR
        sources=PATH            where to find the source of classes compiled by plain javac

      Commands:
        weave [OPTIONS] IN OUT  rewrite a folder or jar, so that it runs with no agent
          --class-path PATH     the other classes that IN uses
          --sources PATH        where to find the source of classes compiled by plain javac
          --report              print a line for each construct
          --strict              write nothing if a construct cannot be rewritten
        inspect [--json] PID    print the threads, teams, locks and tasks of a running or hung JVM
        topology                print the processors, cores and places of this machine
        --help                  print this text
        --version               print the version
      """;

  private final PrintStream out = System.out;
  private final PrintStream err = System.err;

  @Override
  public int applyAsInt(List<String> arguments) {
    if (arguments.isEmpty()) {
      err.print(USAGE);
      return MISUSE;
    }
    String command = arguments.get(0);
    List<String> rest = arguments.subList(1, arguments.size());
    if (rest.contains("--help")) {
      return print(USAGE);
    }
    return switch (command) {
      case "--help", "-help", "-h", "help" -> print(USAGE);
      case "--version", "-version" -> print(version());
      case "weave" -> WeaveCommand.run(rest, err);
      case "inspect" -> InspectCommand.run(rest, out, err);
      case "topology" -> {
        TopologyReport.print(out);
        yield 0;
      }
      default -> {
        err.println("omp-agent: unknown command '" + command + "'. --help lists the commands.");
        yield MISUSE;
      }
    };
  }

  private int print(String text) {
    text.lines().forEach(out::println);
    return 0;
  }

  private static String version() {
    String version = Main.class.getPackage().getImplementationVersion();
    return "omp-agent " + version + " (class format " + Lowered.FORMAT + ")";
  }
}
