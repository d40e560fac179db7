package omp.internal.place;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AffinityFormatTest {
  private static final Position POSITION = new Position(2, 3, 14, -1, 5, 6);

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          %L %n %N %a %t %T ~ 2 3 14 -1 5 6
          %{nesting_level}/%{thread_num}/%{num_threads} ~ 2/3/14
          [%4n] [%.4n] [%0.4n] [%0.4a] [%1N] ~ [3   ] [   3] [0003] [-001] [14]
          100%% $1 \\ {x} ~ 100% $1 \\ {x}
          %q %{nothing} % ~ undefined undefined undefined
          """)
  void expandsFields(String format, String expected) {
    assertEquals(expected, AffinityFormat.expand(format, POSITION));
  }

  @Test
  void knowsTheProcess() {
    assertEquals("" + ProcessHandle.current().pid(), AffinityFormat.expand("%P", POSITION));
  }

  @Test
  void absurdWidthIsCut() {
    assertEquals(1024, AffinityFormat.expand("%99999999999999n", POSITION).length());
  }
}
