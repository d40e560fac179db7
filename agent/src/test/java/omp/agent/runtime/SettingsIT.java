package omp.agent.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Path;
import omp.agent.harness.Outcome;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Each variable and routine changes what a running program can see. */
class SettingsIT {
  private static Programs programs;

  @BeforeAll
  static void build(@TempDir Path folder) {
    programs = Programs.build(folder, "Waiting", "Sizes", "Work");
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/runtime/settings.table", delimiter = '|')
  void takesEffect(String line, String printed, String warning) {
    Programs.assertRow(programs.run(line), printed, warning);
  }

  @Test
  void deprecatedNamesWorkAndSaySo() {
    programs
        .run("OMP_NESTED=true KMP_ALL_THREADS=3 OMP_NUM_THREADS=2 Sizes levels")
        .printed("2 2 1")
        .said("OMP_NESTED is deprecated", "KMP_ALL_THREADS is deprecated");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void dynamicTeamsShrinkUnderLoad() {
    programs.run("KMP_LOAD_BALANCE_INTERVAL=0.02 Sizes load").printed("2 0, shrinks, 2 0").silent();
  }

  @Test
  void theEnvironmentIsDisplayedOnce() {
    Outcome outcome =
        programs
            .run("OMP_DISPLAY_ENV=true OMP_NUM_THREADS=3,2 Sizes levels")
            .said("  [host] OMP_NUM_THREADS='3,2'\n", "OPENMP DISPLAY ENVIRONMENT END");
    assertEquals(1, outcome.err().lines().filter(line -> line.endsWith("BEGIN")).count());
    assertFalse(outcome.err().contains("KMP_BLOCKTIME"), outcome::toString);
    programs.run("OMP_NUM_THREADS=3,2 Work displayEnv").said("OMP_NUM_THREADS='3,2'");
  }

  @Test
  void theVerboseDisplayHasTheRealBlockTime() {
    programs
        .run("OMP_DISPLAY_ENV=verbose OMP_TARGET_OFFLOAD=mandatory Probe defaultTeam")
        .said("KMP_BLOCKTIME='1ms'", "no effect");
  }

  @Test
  void settingsAndVersionAreDisplayed() {
    programs
        .run("KMP_SETTINGS=1 KMP_VERSION=1 OMP_WAIT_POLICY=act Probe defaultTeam")
        .said("User settings:", "OMP_WAIT_POLICY=act\n", "KMP_LIBRARY=turnaround", "omp-agent");
  }
}
