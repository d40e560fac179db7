package omp.agent.runtime;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Searches for races in fork, join, barriers, sleep, stealing, tasks and locks. For a longer
 * search, give {@code -Domp.test.stress=SECONDS} for each row, and {@code -Domp.test.seed=N}.
 */
class StressIT {
  private static Programs programs;

  @BeforeAll
  static void build(@TempDir Path folder) {
    programs = Programs.build(folder, "Stress", "Round", "Scenarios", "Steady");
  }

  @ParameterizedTest(name = "{0}: {1} callers, {2} to {3} threads")
  @CsvFileSource(resources = "/runtime/stress.table", delimiter = '|')
  void everyRoundIsRight(String settings, int callers, int leastSize, int mostSize) {
    String line =
        "%s -Dseed=%d -Dmillis=%d Stress run %d %d %d"
            .formatted(
                settings,
                Long.getLong("omp.test.seed", 1),
                1000 * Long.getLong("omp.test.stress", 2),
                callers,
                leastSize,
                mostSize);
    String out = programs.run(line).silent().out();
    assertTrue(out.startsWith("passed"), out);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 6})
  void aRegionInASteadyStateAllocatesNothing(int threads) {
    programs
        .runWithAgent("OMP_NUM_THREADS=" + threads + " Steady allocation")
        .printed("[0, 0, 0, 0]");
  }

  @Test
  void aShortLoopThatTurnsLongGetsItsTeam() {
    programs.run("Steady turnsLong").printed("2").silent();
  }

  @Test
  void aHotRegionStillNoticesAStaticInitialiser() {
    programs.runWithAgent("Steady initialiser").printed("1").silent();
  }
}
