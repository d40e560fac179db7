package omp.internal.place;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import omp.internal.spi.Cpu;
import omp.internal.spi.PlatformException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CpuInfoTest {
  private static final String TWO_CPUS =
      """
      processor\t: 0
      model name\t: Some CPU: fast
      physical id\t: 0
      core id\t\t: 3

      processor\t: 8
      physical id\t: 1
      core id\t\t: 3
      """;

  @Test
  void readsRecordsHoweverAnEditorSavedThem() throws PlatformException {
    List<Cpu> expected = List.of(new Cpu(0, 0, -1, -1, 3), new Cpu(8, 1, -1, -1, 3));
    assertEquals(expected, CpuInfo.parse("f", TWO_CPUS));
    assertEquals(expected, CpuInfo.parse("f", "\uFEFF" + TWO_CPUS.replace("\n", " \r\n")));
    assertEquals(expected, CpuInfo.parse("f", TWO_CPUS.replace("\n\n", "\n").strip()));
  }

  @Test
  void recordsWithoutCoresAreFlat() throws PlatformException {
    assertEquals(
        List.of(Cpu.flat(0), Cpu.flat(1)), CpuInfo.parse("f", "processor: 0\nprocessor: 1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          processor: x ~ f:1 has a processor that is no number
          processor: 2000000000 ~ f:1 has a processor that is no number
          processor: 0|core id: ~ f:2 has a core id that is no number
          processor: 0|processor: 0 ~ f:2 repeats processor 0
          core id: 0 ~ f:1 has a core id with no processor line
          processor: 0|core id: 0|processor: 1 ~ f has no core id for processor 1
          hello ~ f has no line such as
          """)
  void faultNamesFileAndLine(String lines, String message) {
    PlatformException fault =
        assertThrows(PlatformException.class, () -> CpuInfo.parse("f", lines.replace('|', '\n')));
    assertTrue(fault.getMessage().startsWith(message), fault.getMessage());
  }
}
