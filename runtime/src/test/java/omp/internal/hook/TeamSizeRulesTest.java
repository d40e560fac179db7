package omp.internal.hook;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TeamSizeRulesTest {
  /** One location for all cases, so that each also finds the verdict of other rules cached. */
  private static final Location STEP = new Location("parallel", "Solver.java", "step", 31);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Solver.java:step:10-40=2                    | 2
          Solver.java:step:10-40=2;*:*:1-0=4          | 4
          *:*:1-0=4;Solver.java:step:10-40=2          | 2
          *:*:1-0=4;Solver.java:step:10-40=0          | 0
          Solver.java:step:31-31=2                    | 2
          Solver.java:step:32-0=2                     | 0
          Solver.java:step:1-30=2                     | 0
          Solver.java:other:1-0=2                     | 0
          Other.java:*:1-0=2                          | 0
          Sol*.j?va:st*:1-0=3                         | 3
          src/main/Solver.java:*:*=3                  | 3
          Solver.java : step : 10 - 40 = 2 ; ;        | 2
          Solver.java:31=5                            | 5
          Solver.java:30=5                            | 0
          Solver.java:step=6                          | 6
          *=7                                         | 7
          """)
  void theLastMatchWins(String rules, int threads) {
    assertEquals(threads, new TeamSizeRules(rules).threadsAt(STEP));
  }

  @Test
  void aLambdaBelongsToTheMethodThatHoldsIt() {
    var site = new Location("parallel", "Solver.java", "lambda$step$0", 31);
    assertEquals(2, new TeamSizeRules("*:step:1-0=2").threadsAt(site));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "4",
        "A.java:f:1-0",
        "A.java:f:1-0=x",
        "A.java:f:1-0=-1",
        "A.java:f:9-3=2",
        "*=5000",
        "*=99999999999",
        "=2"
      })
  void aBadRuleIsQuotedWithTheAcceptedForm(String rule) {
    String message =
        assertThrows(IllegalArgumentException.class, () -> new TeamSizeRules("*=2;" + rule))
            .getMessage();
    assertTrue(message.contains('"' + rule + '"') && message.contains("FILE:METHOD"), message);
  }

  @Test
  void patternsMatchAsTheirRegularExpressionsDo() {
    var random = new SplittableRandom(3);
    for (int trial = 0; trial < 5000; trial++) {
      String pattern = word(random, "ab*?");
      String file = word(random, "ab");
      int expected = file.matches(pattern.replace("?", ".").replace("*", ".*")) ? 2 : 0;
      var site = new Location("parallel", file, "f", 1);
      assertEquals(
          expected, new TeamSizeRules(pattern + "=2").threadsAt(site), pattern + " " + file);
    }
  }

  private static String word(SplittableRandom random, String letters) {
    var word = new StringBuilder();
    random
        .ints(random.nextInt(1, 7), 0, letters.length())
        .forEach(i -> word.append(letters.charAt(i)));
    return word.toString();
  }
}
