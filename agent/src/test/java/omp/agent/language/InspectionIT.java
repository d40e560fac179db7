package omp.agent.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import omp.agent.harness.Command;
import omp.agent.harness.Outcome;
import omp.agent.harness.Product;
import omp.agent.harness.Sandbox;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** What a user can find out about rewriting: by agent options, and in a debugger. */
class InspectionIT {
  private static final String RESULTS = "14850 100 98\n28660961\n";
  private static Sandbox box;

  @BeforeAll
  static void compile(@TempDir Path folder) {
    box = new Sandbox(folder).copy("/programs/Inspected.java");
    box.compile("-g", "Inspected.java").run().succeeded();
  }

  @Test
  void reportGivesEachRegionOneLineWithEachVariablesSharing() {
    Outcome outcome = launch("report").run().printed(RESULTS);
    String inferred = onlyLine(outcome, "Inspected.java:" + lineOf("inferred"));
    for (String sharing :
        List.of(
            "total reduction",
            "named reduction",
            "temporary private",
            "hit lastprivate",
            "data shared")) {
      String nameThenSharing = sharing.replace(" ", "\\b[^;,]*");
      assertTrue(
          Pattern.compile(nameThenSharing).matcher(inferred).find(), sharing + " in " + inferred);
    }
    assertTrue(inferred.contains("parallel for"), inferred);
    assertTrue(
        onlyLine(outcome, "Inspected.java:" + lineOf("refused")).contains("serial"),
        outcome::toString);
  }

  @Test
  void markersWithoutTheAgentSaySoOnce() {
    Outcome outcome = box.java("-cp", Sandbox.classPath("out", Product.jar()), "Inspected").run();
    assertEquals(1, outcome.printed(RESULTS).said("agent").err().lines().count());
  }

  @Test
  void dumpedClassKeepsLinesAndNamesOfLocals() throws IOException {
    launch("dump=dumped").run().printed(RESULTS);
    var dumped = new ClassNode();
    new ClassReader(Files.readAllBytes(box.folder().resolve("dumped/Inspected.class")))
        .accept(dumped, 0);
    List<MethodNode> holders =
        dumped.methods.stream().filter(m -> hasLine(m, lineOf("body"))).toList();
    assertTrue(holders.stream().anyMatch(method -> method.name.startsWith("omp$")), "not outlined");
    for (MethodNode holder : holders) {
      List<String> names = holder.localVariables.stream().map(local -> local.name).toList();
      assertTrue(
          names.containsAll(List.of("index", "inner", "data", "scale", "total", "temporary")),
          holder.name + " has " + names);
    }
  }

  @Test
  void crlfSourceRunsFromOneFile() {
    String source =
        """
        public class Crlf {
          public static void main(String[] args) {
            int team = 0;
            //#omp parallel \\
            //  num_threads(3) // a remark
            team++;
            System.out.println(team);
          }
        }
        """;
    box.write("Crlf.java", source.replace("\n", " \r\n"));
    box.java(Product.agent(), "Crlf.java").run().printed("3").silent();
  }

  private static Command launch(String option) {
    return box.java(Product.agent(option), "-cp", "out", "Inspected").threads(3);
  }

  private static boolean hasLine(MethodNode method, int line) {
    return Stream.of(method.instructions.toArray())
        .anyMatch(node -> node instanceof LineNumberNode number && number.line == line);
  }

  private static String onlyLine(Outcome outcome, String text) {
    List<String> lines = outcome.err().lines().filter(line -> line.contains(text)).toList();
    assertEquals(1, lines.size(), outcome::toString);
    return lines.get(0);
  }

  private static int lineOf(String remark) {
    List<String> lines = box.read("Inspected.java").lines().toList();
    return 1
        + IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).endsWith("// " + remark))
            .findFirst()
            .orElseThrow();
  }
}
