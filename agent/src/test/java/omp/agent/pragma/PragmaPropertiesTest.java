package omp.agent.pragma;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random pragmas, from a fixed seed. */
class PragmaPropertiesTest {
  /** Each is sound, and is cut into tokens by its blanks. */
  private static final List<String> SOUND =
      List.of(
          "parallel for simd reduction ( + : a , max : b ) schedule ( simd : guided , n / 2 )",
          "for collapse ( 2 ) ordered lastprivate ( conditional : x ) linear ( j : step ( 2 ) )",
          "parallel if ( parallel : p ? q : r ) firstprivate ( a [ 0 : n ] ) proc_bind ( close )",
          "task depend ( in : a [ i ] , b ) priority ( f ( \"//\" , ')' ) ) in_reduction ( * : p )",
          "teams distribute num_teams ( 1 : 4 ) dist_schedule ( static , 8 )",
          "for reduction ( task , + : h [ k ] )",
          "declare reduction ( m : List < T > : omp_out = omp_in ) initializer ( omp_priv = e )",
          "ordered doacross ( sink : i - 1 ) doacross ( source )",
          "atomic update relaxed",
          "critical ( name )",
          "scan inclusive ( s )",
          "threadprivate ( a , b )");

  private static final List<String> GAPS =
      List.of(" ", "\t", "  ", " /* (remark */ ", " \\\n// ", " \\ \r\n  //#omp ", "\u00a0");

  private static final List<String> NOISE =
      Stream.concat(
              SOUND.stream().flatMap(pragma -> Stream.of(pragma.split(" "))),
              Stream.of("\"", "'", "\"\"\"", "\\", "\n", "\\\n//", "/*", "//", "{", "::", "\ud800"))
          .toList();

  private final Random random = new Random(52);

  @Test
  void blanksRemarksAndContinuationsChangeNothing() {
    for (int round = 0; round < 2_000; round++) {
      String pragma = "//#omp " + pick(SOUND);
      String expected = Parsed.only(pragma).replaceAll("\\s", "");
      assertFalse(expected.startsWith("error"), expected);
      StringBuilder spread = new StringBuilder();
      Stream.of(pragma.split(" ")).forEach(token -> spread.append(token).append(pick(GAPS)));
      assertEquals(
          expected, Parsed.only(spread.toString()).replaceAll("\\s", ""), spread::toString);
    }
  }

  @Test
  void aDamagedPragmaParsesOrGetsADiagnostic() {
    int rounds = 20_000;
    int errors = 0;
    for (int round = 0; round < rounds; round++) {
      String[] tokens = pick(SOUND).split(" ", -1);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        tokens[random.nextInt(tokens.length)] = random.nextBoolean() ? "" : pick(NOISE);
      }
      String source = "//#omp " + String.join(" ", tokens);
      errors += Parsed.pragmasIn(source).get(0).startsWith("error") ? 1 : 0;
    }
    assertTrue(errors > rounds / 2 && errors < rounds, errors + " errors");
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
