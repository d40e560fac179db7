package omp.agent.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;

/** What a finished process left behind. Line ends are {@code \n} on every system. */
public record Outcome(List<String> command, int exitCode, String out, String err) {
  /** Asserts exit code 0. */
  public Outcome succeeded() {
    assertEquals(0, exitCode, this::toString);
    return this;
  }

  /** Asserts any other exit code. */
  public Outcome failed() {
    assertNotEquals(0, exitCode, this::toString);
    return this;
  }

  /** Asserts exit code 0 and an empty standard error. */
  public Outcome silent() {
    assertEquals("", succeeded().err, this::toString);
    return this;
  }

  /** Asserts exit code 0 and this standard output, give or take surrounding white space. */
  public Outcome printed(String expected) {
    assertEquals(expected.strip(), succeeded().out.strip(), this::toString);
    return this;
  }

  /** Asserts that standard error holds each of the phrases. */
  public Outcome said(String... phrases) {
    for (String phrase : phrases) {
      assertTrue(err.contains(phrase), () -> "No '" + phrase + "' from " + this);
    }
    return this;
  }

  @Override
  public String toString() {
    return "%s%nexit code %d%n-- out%n%s-- err%n%s"
        .formatted(String.join(" ", command), exitCode, out, err);
  }
}
