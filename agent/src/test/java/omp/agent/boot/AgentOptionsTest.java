package omp.agent.boot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentOptionsTest {
  @Test
  void emptyTextChangesNothing() {
    assertEquals(AgentOptions.DEFAULT, AgentOptions.DEFAULT.and(" ,"));
  }

  @Test
  void readsEveryOption(@TempDir File one, @TempDir File other) {
    String text = "report, strict,dump=my dump=1,sources=" + one + File.pathSeparator + other;
    assertEquals(
        new AgentOptions(true, true, new File("my dump=1"), List.of(one, other)),
        AgentOptions.DEFAULT.and(text));
  }

  @Test
  void aSecondAgentAddsItsOptions(@TempDir File one, @TempDir File other) {
    assertEquals(
        new AgentOptions(true, true, new File("b"), List.of(one, other)),
        AgentOptions.DEFAULT
            .and("report,dump=a,sources=" + one)
            .and("strict,dump=b,sources=" + other));
  }

  @ParameterizedTest
  @ValueSource(strings = {"reprot", "report=true", "dump", "dump=", "sources=", "report;strict"})
  void anUnknownOptionListsTheKnownOnes(String option) {
    String message = refusal("strict," + option);
    assertTrue(message.contains("'" + option + "'"), message);
    assertTrue(message.contains("report, strict, dump=DIR, sources=PATH"), message);
  }

  @Test
  void sourcesMustBeFolders(@TempDir File folder) {
    File missing = new File(folder, "missing");
    assertTrue(refusal("sources=" + missing).contains(missing + "', which is not a folder"));
  }

  private static String refusal(String text) {
    return assertThrows(IllegalArgumentException.class, () -> AgentOptions.DEFAULT.and(text))
        .getMessage();
  }
}
