package omp.internal.config;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded random values against the rules that hold for every variable. */
class ParserPropertiesTest {
  private static final int TRIALS = 1500;
  private static final String[] TOKENS =
      ("0 1 2 7 64 4096 65536 2147483647 99999999999999999999 , , , : : ; { } { } ( ) [ ] ! - + @ *"
              + " = . \" ' \r \n \t % \u0130 \u0663 k M ms us s c t true off all cores close spread"
              + " dynamic guided static monotonic compact scatter balanced explicit proclist=["
              + " granularity= fine noreset tree linear infinite active serial random 1e9")
          .split(" ", -1);

  private final SplittableRandom random = new SplittableRandom(5);

  @ParameterizedTest
  @EnumSource(Variable.class)
  void anyTextGivesAValueOrOneWarningAndTheDefault(Variable variable) {
    for (int trial = 0; trial < TRIALS; trial++) {
      String text = randomText();
      Configuration config = configure(variable, text);
      assertTrue(config.warnings().size() <= 1, text);
      for (String warning : config.warnings()) {
        assertTrue(warning.startsWith(variable + "=") && warning.lines().count() == 1, warning);
        if (warning.contains(" is ignored")) {
          assertEquals(shown(configure(variable, ""), variable), shown(config, variable), text);
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Variable.class)
  void shownValueReadsBackHoweverAScriptWrapsIt(Variable variable) {
    if (List.of(Grammar.TEXT, Grammar.PATH, Grammar.IGNORED).contains(variable.grammar)) {
      assertEquals("a B", shown(configure(variable, " \"a B\"\r"), variable));
      return;
    }
    for (int trial = 0; trial < TRIALS; trial++) {
      Configuration config = configure(variable, randomText());
      if (config.isSet(variable)) {
        String shown = shown(config, variable);
        String typed = " \"" + shown.toUpperCase(Locale.ROOT).replace(",", " , ") + "\"\r";
        Configuration again = configure(variable, typed);
        assertEquals(shown.replace(" ", ""), shown(again, variable).replace(" ", ""), typed);
      }
    }
  }

  @Test
  void intervalsEqualThePlacesWrittenOut() throws BadValue {
    for (int trial = 0; trial < TRIALS; trial++) {
      int first = random.nextInt(200, 300);
      int length = random.nextInt(1, 6);
      int step = random.nextInt(1, 5);
      int count = random.nextInt(1, 9);
      int stride = random.nextInt(-20, 20);
      List<List<Integer>> expected = new ArrayList<>();
      for (int place = 0; place < count; place++) {
        int start = first + place * stride;
        expected.add(IntStream.range(0, length).mapToObj(i -> start + i * step).toList());
      }
      String intervals = "{" + first + ":" + length + ":" + step + "}:" + count + ":" + stride;
      String braces =
          String.join(",", expected.stream().map(Object::toString).toList())
              .replace('[', '{')
              .replace(']', '}');
      assertEquals(expected, PlaceParser.openMp(intervals).listed(), intervals);
      assertEquals(expected, PlaceParser.openMp(braces).listed(), braces);
      assertEquals(expected, PlaceParser.ranges(braces).listed(), braces);
    }
  }

  private String randomText() {
    StringBuilder text = new StringBuilder();
    for (int tokens = random.nextInt(1, random.nextBoolean() ? 4 : 10); tokens > 0; tokens--) {
      text.append(TOKENS[random.nextInt(TOKENS.length)]);
    }
    return text.toString();
  }

  private static Configuration configure(Variable variable, String text) {
    return Configuration.of(Map.of(variable.name(), text));
  }

  private static String shown(Configuration config, Variable variable) {
    return new Displays(config, 3, 3).shown(variable);
  }
}
