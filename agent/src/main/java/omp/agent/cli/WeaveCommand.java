package omp.agent.cli;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import omp.agent.weave.AheadOfTime;

/** {@code weave [options] IN OUT}. */
final class WeaveCommand {
  private final PrintStream err;
  private final List<Path> paths = new ArrayList<>();
  private final List<File> classPath = new ArrayList<>();
  private final List<File> sources = new ArrayList<>();
  private boolean report;
  private boolean strict;

  private WeaveCommand(PrintStream err) {
    this.err = err;
  }

  static int run(List<String> arguments, PrintStream err) {
    WeaveCommand command = new WeaveCommand(err);
    try {
      command.parse(arguments.iterator());
    } catch (IllegalArgumentException e) {
      err.println("omp-agent: " + e.getMessage() + " --help shows how to use weave.");
      return CommandLine.MISUSE;
    }
    try {
      return command.weave(command.paths.get(0), command.paths.get(1));
    } catch (ZipException e) {
      err.println("omp-agent: " + command.paths.get(0) + " is not a sound jar: " + e.getMessage());
    } catch (IOException e) {
      // The message of a file system's exception is often just the path.
      err.println("omp-agent: " + (e instanceof FileSystemException ? e : e.getMessage()));
    }
    return 1;
  }

  private void parse(Iterator<String> arguments) {
    while (arguments.hasNext()) {
      String argument = arguments.next();
      switch (argument) {
        case "--report" -> report = true;
        case "--strict" -> strict = true;
        case "--class-path", "-cp" -> classPath.addAll(pathAfter(argument, arguments));
        case "--sources" -> sources.addAll(pathAfter(argument, arguments));
        default -> {
          require(!argument.startsWith("-"), "unknown option '" + argument + "'.");
          paths.add(Path.of(argument));
        }
      }
    }
    require(paths.size() == 2, "weave takes an input and an output, each a folder or a jar.");
    require(Files.exists(paths.get(0)), paths.get(0) + " does not exist.");
    Path input = paths.get(0).toAbsolutePath().normalize();
    Path output = paths.get(1).toAbsolutePath().normalize();
    require(output.equals(input) || !output.startsWith(input), "the output is inside the input.");
    require(
        !Files.isRegularFile(output)
            || Files.isRegularFile(input)
            || output.toString().endsWith(".jar"),
        paths.get(1) + " is a file, but not a jar.");
  }

  private int weave(Path input, Path output) throws IOException {
    AheadOfTime woven = AheadOfTime.weave(input, classPath, sources);
    if (report) {
      woven.report().forEach(err::println);
    }
    for (String warning : woven.warnings()) {
      err.println((strict ? "OMP: Error: " : "OMP: Warning: ") + warning);
    }
    if (strict && !woven.warnings().isEmpty()) {
      return 1;
    }
    if (!woven.sawMarkers() && woven.warnings().isEmpty()) {
      err.println(
          "OMP: Warning: no class in "
              + input
              + " has an OpenMP construct. Fix: compile pragmas with javac"
              + " -J-javaagent:omp-agent.jar, or say where their source is with --sources.");
    }
    woven.writeTo(output);
    return 0;
  }

  private static List<File> pathAfter(String option, Iterator<String> arguments) {
    require(arguments.hasNext(), option + " needs a path.");
    List<File> path = Stream.of(arguments.next().split(File.pathSeparator)).map(File::new).toList();
    path.forEach(entry -> require(entry.exists(), entry + " does not exist."));
    return path;
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
