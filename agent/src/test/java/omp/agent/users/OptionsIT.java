package omp.agent.users;

import static omp.agent.harness.Product.agent;
import static omp.agent.harness.Sandbox.classPath;
import static org.junit.jupiter.api.Assertions.assertEquals;

import omp.agent.harness.Command;
import omp.agent.harness.Outcome;
import org.junit.jupiter.api.Test;

/** The options after {@code -javaagent:omp-agent.jar=}. */
class OptionsIT extends User {
  @Test
  void reportGivesALineForEachConstruct() {
    box.compile("-g", given("Sum.java")[0]).run().silent();
    Outcome outcome = assertParallel(launch("report", "Sum"));
    outcome.said("Sum.java:9", "parallel", "team", "shared", "Sum.java:12", "sum", "reduction");
    assertEquals(2, outcome.err().lines().count(), outcome::toString);
  }

  @Test
  void anAgentGivenTwiceRewritesOnceWithTheOptionsOfBoth() {
    compiled("Sum.java");
    String once = assertParallel(launch("report", "Sum")).err();
    assertEquals(once, assertParallel(box.launch(agent("report"), "Sum")).err());
  }

  @Test
  void aRefusedMarkerWarnsAndUnderStrictThrows() {
    box.compile("-g", given("Refused.java")[0]).run().silent();
    Outcome lenient = box.launch("Refused").threads(3).run().printed("10123");
    assertOneWarning(lenient, "Refused.java:5", "state", "Fix:");
    Outcome strict = launch("strict", "Refused").run().failed();
    strict.said("IllegalStateException", "Refused.java:5");
    assertEquals("", strict.out());
  }

  @Test
  void dumpSavesTheClassThatRan() {
    compiled("Sum.java");
    assertParallel(launch("strict,dump=saved classes", "Sum")).silent();
    assertParallel(box.java("-cp", classPath("saved classes", JAR), "Sum")).silent();
  }

  @Test
  void aDumpThatCannotBeWrittenOnlyWarns() {
    compiled("Sum.java");
    box.write("file", "");
    assertOneWarning(assertParallel(launch("dump=file", "Sum")), "cannot dump", "Fix:");
  }

  @Test
  void anUnknownOptionStopsTheJvmAndListsTheKnownOnes() {
    Outcome outcome = launch("reprot", "-version").run().failed();
    outcome.said("'reprot'", "report, strict, dump=DIR, sources=PATH");
    assertEquals(1, outcome.err().lines().count(), outcome::toString);
  }

  private Command launch(String options, String main) {
    return box.java(agent(options), "-cp", "out", main);
  }
}
