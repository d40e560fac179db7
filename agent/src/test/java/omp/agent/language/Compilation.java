package omp.agent.language;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import omp.agent.harness.Command;
import omp.agent.harness.Outcome;
import omp.agent.harness.Product;
import omp.agent.harness.Sandbox;
import org.eclipse.jdt.internal.compiler.batch.Main;

/** Compiles many cases at once into {@code out}, and keeps what the compiler said of each. */
final class Compilation {
  private static final Pattern ECHOED_SOURCE = Pattern.compile("(?m)^.*\\n\\s*\\^$");
  private static final Pattern MESSAGE =
      Pattern.compile("(?ms)^(Case\\d+)\\.java:\\d+: (error|warning): .*?(?=^\\w+\\.java:|\\z)");

  final Map<String, String> errors = new HashMap<>();
  final Map<String, String> warnings = new HashMap<>();
  private final Function<String[], Command> compiler;

  private Compilation(Sandbox box, Function<String[], Command> compiler) {
    this.compiler = compiler;
    box.copy("/programs/Driver.java");
  }

  /** The cases as they are, by way of the route's compiler. */
  static Compilation of(Sandbox box, List<Case> cases, Route route) {
    cases.forEach(program -> box.write(program.className() + ".java", program.source()));
    var compilation = new Compilation(box, route == Route.ECJ ? ecj(box) : javac(box));
    // Apart, because each round of errors means compiling the rest again.
    for (boolean rejected : List.of(true, false)) {
      compilation.compile(
          cases.stream().filter(program -> program.says("rejects") == rejected).toList(),
          route.debugFlag);
    }
    return compilation;
  }

  /** The cases without their pragmas. */
  static Compilation serial(Sandbox box, List<Case> cases) {
    cases.forEach(c -> box.write(c.className() + ".java", c.sourceWithoutPragmas()));
    var compilation = new Compilation(box, javac(box));
    compilation.compile(cases, "-g");
    return compilation;
  }

  private static Function<String[], Command> javac(Sandbox box) {
    return arguments ->
        box.compile(
            Stream.concat(Stream.of("-Xmaxerrs", "1000"), Stream.of(arguments))
                .toArray(String[]::new));
  }

  private static Function<String[], Command> ecj(Sandbox box) {
    return arguments -> {
      var words = new ArrayList<>(List.of("-jar", Sandbox.locationOf(Main.class).toString()));
      words.addAll(List.of("-17", "-nowarn", "-cp", Product.jar().toString(), "-d", "out"));
      words.addAll(List.of(arguments));
      return box.java(words.toArray(String[]::new));
    };
  }

  private void compile(List<Case> cases, String debugFlag) {
    if (cases.isEmpty()) {
      return;
    }
    var arguments = new ArrayList<>(List.of(debugFlag, "-encoding", "UTF-8", "Driver.java"));
    cases.forEach(program -> arguments.add(program.className() + ".java"));
    Outcome outcome = compiler.apply(arguments.toArray(String[]::new)).run();
    String messages = ECHOED_SOURCE.matcher(outcome.err()).replaceAll("");
    for (MatchResult message : MESSAGE.matcher(messages).results().toList()) {
      (message.group(2).equals("error") ? errors : warnings)
          .merge(message.group(1), message.group(), String::concat);
    }
    if (outcome.exitCode() == 0) {
      return;
    }
    List<Case> rest = cases.stream().filter(c -> !errors.containsKey(c.className())).toList();
    if (rest.size() < cases.size()) {
      compile(rest, debugFlag);
    } else if (rest.size() == 1) {
      errors.put(rest.get(0).className(), "!" + outcome.err());
    } else {
      // The compiler blamed no case, so halve the batch until the culprit stands alone.
      compile(rest.subList(0, rest.size() / 2), debugFlag);
      compile(rest.subList(rest.size() / 2, rest.size()), debugFlag);
    }
  }
}
