package omp.agent.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import omp.agent.harness.Outcome;
import omp.agent.harness.Product;
import omp.agent.harness.Sandbox;
import org.junit.jupiter.api.DynamicNode;

/** Takes cases along routes, in batches that share a JVM, and makes a test of each verdict. */
final class Trial {
  /** What one case did in one JVM. */
  private record Run(int threads, String result, String err) {}

  /** What one route did with its cases. The runs are by environment, then by class name. */
  private record Batch(Compilation compilation, Map<Map<String, String>, Map<String, Run>> runs) {}

  private final Sandbox root;
  private final List<Case> cases;
  private final CompletableFuture<Map<String, Run>> serialRuns;

  private Trial(Sandbox root, List<Case> cases) {
    this.root = root;
    this.cases = cases;
    this.serialRuns = CompletableFuture.supplyAsync(this::runSerially);
  }

  /** One test for each route and case. The routes run two at a time. */
  static List<DynamicNode> of(Path folder, List<Case> cases, Route... routes) {
    var trial = new Trial(new Sandbox(folder), cases);
    return Stream.of(routes).parallel().map(trial::testsOf).toList();
  }

  private DynamicNode testsOf(Route route) {
    List<Case> taken = cases.stream().filter(route::takes).toList();
    Batch batch = take(route, taken);
    return dynamicContainer(
        route.name(), taken.stream().map(c -> dynamicTest(c.name(), () -> judge(c, route, batch))));
  }

  private Map<String, Run> runSerially() {
    Sandbox box = root.child("serial");
    List<Case> plain =
        cases.stream().filter(c -> !c.says("returns") && !c.says("rejects")).toList();
    Compilation compilation = Compilation.serial(box, plain);
    var flags = List.of("-cp", Sandbox.classPath("out", Product.jar()));
    Map<String, Run> runs = drive(box, flags, Map.of("OMP_NUM_THREADS", "1"), plain);
    compilation.errors.forEach((name, error) -> runs.put(name, new Run(0, "!" + error, "")));
    return runs;
  }

  private Batch take(Route route, List<Case> taken) {
    Sandbox box = root.child(route.name());
    Compilation compilation = Compilation.of(box, taken, route);
    var groups = new HashMap<Map<String, String>, List<Case>>();
    for (Case program : taken) {
      if (!program.says("rejects") && !compilation.errors.containsKey(program.className())) {
        for (String size : route.teamSizes(program)) {
          groups.computeIfAbsent(program.environment(size), key -> new ArrayList<>()).add(program);
        }
      }
    }
    List<String> flags =
        route == Route.WOVEN && !groups.isEmpty()
            ? weave(box)
            : List.of(Product.agent(), "-cp", "out");
    var runs = new HashMap<Map<String, String>, Map<String, Run>>();
    groups.forEach((variables, group) -> runs.put(variables, drive(box, flags, variables, group)));
    return new Batch(compilation, runs);
  }

  private static List<String> weave(Sandbox box) {
    box.cli("weave", "out", "woven").run().succeeded();
    return List.of("-cp", Sandbox.classPath("woven", Product.jar()));
  }

  private static Map<String, Run> drive(
      Sandbox box, List<String> flags, Map<String, String> variables, List<Case> group) {
    var words = new ArrayList<>(flags);
    words.addAll(List.of("-XX:+UseSerialGC", "Driver"));
    group.forEach(program -> words.add(program.className()));
    Outcome outcome =
        box.java(words.toArray(String[]::new)).env(variables).timeout(Duration.ofMinutes(4)).run();
    var runs = new HashMap<String, Run>();
    for (Case program : group) {
      String name = program.className();
      Matcher out = Pattern.compile("(?m)^@" + name + "\t(\\d+)\t(.*)$").matcher(outcome.out());
      Matcher err = Pattern.compile("(?ms)^@" + name + "\n(.*?)(^@|\\z)").matcher(outcome.err());
      runs.put(
          name,
          out.find() && err.find()
              ? new Run(Integer.parseInt(out.group(1)), out.group(2), err.group(1))
              : new Run(0, "!the JVM ended with " + outcome.exitCode(), outcome.err()));
    }
    return runs;
  }

  private void judge(Case program, Route route, Batch batch) {
    String label = route + ", " + program.name();
    String error = batch.compilation().errors.get(program.className());
    if (program.says("rejects")) {
      assertTrue(error != null && !error.startsWith("!"), label + ": not rejected: " + error);
      assertSays(program, "rejects", error, label);
      return;
    }
    assertNull(error, label);
    String warning = batch.compilation().warnings.getOrDefault(program.className(), "");
    if (program.says("hints")) {
      assertSays(program, "hints", warning, label);
    } else if (!program.says("warns")) {
      assertEquals("", warning, label);
    }
    for (String size : route.teamSizes(program)) {
      Run run = batch.runs().get(program.environment(size)).get(program.className());
      judgeRun(program, route, run, label + ", " + size + " threads");
      if (program.mustUseSeveralThreads() && !size.equals("1")) {
        assertTrue(run.threads() > 1, label + ": ran on one thread of " + size);
      }
    }
  }

  private void judgeRun(Case program, Route route, Run run, String label) {
    String expected =
        program.says("returns")
            ? program.notes().get("returns")
            : serialRuns.join().get(program.className()).result();
    assertFalse(expected.startsWith("!"), label + ": the serial program failed: " + expected);
    assertEquals(expected, run.result(), label + " " + run.err());
    if (!program.says("warns")) {
      assertEquals("", run.err(), label);
      return;
    }
    long warnings = run.err().lines().filter(line -> !line.startsWith(" ")).count();
    assertEquals(1, warnings, label + ": warnings: " + run.err());
    if (route.keepsNames()) {
      assertSays(program, "warns", run.err(), label);
    }
  }

  private static void assertSays(Case program, String note, String message, String label) {
    assertTrue(
        program.isDescribedBy(note, message),
        "%s: wanted '%s' at the marked line, got: %s"
            .formatted(label, program.notes().get(note), message));
  }
}
