package omp.internal.config;

import static omp.internal.config.Cases.configure;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationTest {
  private static final int PROCESSORS = 12;

  static Stream<Arguments> libompCases() throws IOException {
    return Cases.rows("env-cases.tsv")
        .map(row -> Arguments.of(row.get(0), row.get(1), row.get(2), row.get(3).equals("yes")));
  }

  @ParameterizedTest(name = "{0} shows {1}={2}")
  @MethodSource("libompCases")
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '`',
      textBlock =
          """
          OMP_NUM_THREADS=,3 ~ OMP_NUM_THREADS ~ 12,3 ~ false
          OMP_NUM_THREADS='4096' ~ OMP_NUM_THREADS ~ 4096 ~ false
          OMP_NUM_THREADS=4097 ~ OMP_NUM_THREADS ~ NPROC ~ true
          OMP_STACKSIZE=2000500B ~ OMP_STACKSIZE ~ 2000500B ~ false
          OMP_STACKSIZE=999999999999T ~ OMP_STACKSIZE ~ DEFAULT ~ true
          KMP_STACKSIZE=512 ~ KMP_STACKSIZE ~ DEFAULT ~ true
          KMP_STACKSIZE=junk|OMP_STACKSIZE=2M ~ OMP_STACKSIZE ~ DEFAULT ~ true
          KMP_STACKSIZE=|OMP_STACKSIZE=2M ~ KMP_STACKSIZE ~ 2M ~ false
          KMP_BLOCKTIME=5 minutes ~ KMP_BLOCKTIME ~ DEFAULT ~ true
          KMP_LIBRARY=serial ~ KMP_BLOCKTIME ~ DEFAULT ~ false
          KMP_DYNAMIC_MODE=thread limit ~ KMP_DYNAMIC_MODE ~ thread_limit ~ false
          KMP_DYNAMIC_MODE=Load-Balance ~ KMP_DYNAMIC_MODE ~ load_balance ~ false
          KMP_LOAD_BALANCE_INTERVAL=.25 ~ KMP_LOAD_BALANCE_INTERVAL ~ 0.25 ~ false
          KMP_LOAD_BALANCE_INTERVAL=soon ~ KMP_LOAD_BALANCE_INTERVAL ~ 1 ~ true
          KMP_LOAD_BALANCE_INTERVAL=-1 ~ KMP_LOAD_BALANCE_INTERVAL ~ 1 ~ true
          KMP_PLAIN_BARRIER_PATTERN=d ~ KMP_FORKJOIN_BARRIER_PATTERN ~ dist,dist ~ false
          KMP_PLAIN_BARRIER_PATTERN=t, h ~ KMP_PLAIN_BARRIER_PATTERN ~ tree,hyper ~ false
          KMP_PLAIN_BARRIER=1,32 ~ KMP_PLAIN_BARRIER ~ 3,3 ~ true
          KMP_HW_SUBSET=1T, 2 Sockets,4c@2 ~ KMP_HW_SUBSET ~ 2socket,4core@2,1thread ~ false
          KMP_HW_SUBSET=2Sx4Cx1T ~ KMP_HW_SUBSET ~ 2socket,4core,1thread ~ false
          KMP_HW_SUBSET=2c,3c ~ KMP_HW_SUBSET ~ value is not defined ~ true
          OMP_PLACES=cores ( 4 ) ~ OMP_PLACES ~ cores(4) ~ false
          OMP_PLACES=cores(0) ~ OMP_PLACES ~ value is not defined ~ true
          OMP_PLACES={0},!{0} ~ OMP_PLACES ~ value is not defined ~ true
          OMP_PROC_BIND=true,close ~ OMP_PROC_BIND ~ false ~ true
          OMP_PROC_BIND=spread,close ~ OMP_MAX_ACTIVE_LEVELS ~ 2147483647 ~ false
          GOMP_CPU_AFFINITY=3-1 ~ OMP_PROC_BIND ~ false ~ true
          KMP_AFFINITY=none|OMP_PLACES=cores ~ OMP_PROC_BIND ~ false ~ true
          KMP_STATS_FILE=out.txt ~ KMP_STATS ~ TRUE ~ false
          KMP_STATS_FILE=out.txt|KMP_STATS=no ~ KMP_STATS ~ FALSE ~ false
          """)
  void verboseDisplayShows(String environment, String variable, String value, boolean warns) {
    Configuration config = configure(environment);
    String expected =
        switch (value) {
          case "DEFAULT" -> displayed(configure("-"), variable);
          case "NPROC" -> variable + "='" + PROCESSORS + "'";
          case "value is not defined" -> variable + ": " + value;
          default -> variable + "='" + value + "'";
        };
    assertEquals(expected, displayed(config, variable));
    assertEquals(warns, !config.warnings().isEmpty(), config.warnings().toString());
    assertTrue(config.warnings().size() <= environment.split("\\|", -1).length);
  }

  @Test
  void warningNamesVariableValueAndAcceptedForms() {
    assertEquals(
        List.of("OMP_WAIT_POLICY=\"spin\" is ignored. Expected active or passive."),
        configure("OMP_WAIT_POLICY=spin").warnings());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "OMP_PLACES={0}:2000000000",
        "OMP_PLACES={0:2000000000}",
        "OMP_PLACES={0:60000}:60000:0",
        "OMP_PLACES={2147483647:2}",
        "GOMP_CPU_AFFINITY=0-2147483647",
        "KMP_AFFINITY=proclist=[{0-2000000000}]"
      })
  void absurdListIsRefusedAtOnce(String environment) {
    Configuration config =
        assertTimeoutPreemptively(Duration.ofSeconds(20), () -> configure(environment));
    assertFalse(config.binds());
    assertEquals(1, config.warnings().size());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"OMP_NUM_THREAD", "OMP_NUM_THREADSS", "OMP_NUM_THRAEDS", "KMP_NUM_THREADS"})
  void nameOneTypoAwayGetsASuggestion(String name) {
    assertEquals(
        List.of(name + " is not a setting, and is ignored. Did you mean OMP_NUM_THREADS?"),
        configure(name + "=2").warnings());
  }

  @Test
  void unknownAndMeaninglessNamesAreAccepted() {
    Configuration config = configure("OMP_OUR_OWN_FLAG=1|KMP_DUPLICATE_LIB_OK=TRUE");
    assertEquals(List.of(), config.warnings());
    assertEquals(
        "KMP_DUPLICATE_LIB_OK='TRUE' (has no effect)", displayed(config, "KMP_DUPLICATE_LIB_OK"));
  }

  @Test
  void propertyBeatsVariableUnlessItIsEmpty() {
    Properties properties = new Properties();
    properties.setProperty("omp.num.threads", "4");
    properties.setProperty("KMP_BLOCKTIME", "0");
    properties.setProperty("omp.schedule", "");
    properties.setProperty("compiler", "x");
    Map<String, String> variables =
        Map.of("OMP_NUM_THREADS", "2", "OMP_SCHEDULE", "guided", "PATH", "/bin");
    assertEquals(
        Map.of("OMP_NUM_THREADS", "4", "KMP_BLOCKTIME", "0", "OMP_SCHEDULE", "guided"),
        Environment.gather(variables, properties));
  }

  @Test
  void plainDisplayHasOnlyTheStandardVariablesInOrder() {
    List<String> lines = requested("OMP_DISPLAY_ENV=true").strip().lines().toList();
    List<String> variables = lines.subList(2, lines.size() - 1);
    assertEquals("OPENMP DISPLAY ENVIRONMENT BEGIN", lines.get(0));
    assertEquals("   _OPENMP='202111'", lines.get(1));
    assertEquals("OPENMP DISPLAY ENVIRONMENT END", lines.get(lines.size() - 1));
    assertTrue(variables.stream().allMatch(line -> line.startsWith("  [host] OMP_")));
    assertEquals(variables.stream().sorted().toList(), variables);
  }

  @Test
  void settingsDisplayHasRawThenEffectiveValues() {
    List<String> lines = requested("KMP_SETTINGS=1|OMP_DYNAMIC=Y").lines().toList();
    int effective = lines.indexOf("Effective settings:");
    assertEquals("User settings:", lines.get(1));
    assertTrue(lines.subList(0, effective).contains("   OMP_DYNAMIC=Y"));
    assertTrue(lines.subList(effective, lines.size()).contains("   OMP_DYNAMIC=true"));
  }

  @Test
  void displaysAppearOnlyWhenAskedFor() {
    assertTrue(requested("KMP_VERSION=on").startsWith("omp-agent version: "));
    assertEquals("", requested("KMP_VERSION=off|OMP_DISPLAY_ENV=no"));
  }

  private static String requested(String environment) {
    return new Displays(configure(environment), PROCESSORS, PROCESSORS).requested();
  }

  private static String displayed(Configuration config, String variable) {
    return new Displays(config, PROCESSORS, PROCESSORS)
        .environment(true)
        .lines()
        .filter(line -> line.matches("  \\[host] " + variable + "[=:].*"))
        .map(line -> line.substring("  [host] ".length()))
        .findFirst()
        .orElseThrow();
  }
}
