package omp.agent.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import omp.agent.harness.Jdk;
import omp.agent.harness.Outcome;
import omp.agent.harness.Product;
import omp.internal.spi.CpuLists;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Real pinning under the agent, in a process that inherits two CPUs as a rank of a job would. */
@EnabledOnOs(OS.LINUX)
class BindingIT {
  private static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";
  private static Programs programs;
  private static int[] cpus;

  @BeforeAll
  static void build(@TempDir Path folder) throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"));
    cpus =
        CpuLists.parse(status.replaceAll("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1")).stream()
            .toArray();
    assumeTrue(Runtime.getRuntime().availableProcessors() >= 2, "needs two CPUs");
    programs = Programs.build(folder, "Binding");
    String twoSockets = "processor : $a\nphysical id : 0\n\nprocessor : $b\nphysical id : 1\n";
    programs
        .box()
        .write("two-sockets", withCpus(twoSockets))
        .write("absent-cpus", "processor : 60000\n\nprocessor : 60001\n");
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/runtime/binding.table", delimiter = '|')
  void masksAreThoseThatLinuxReports(String line, String printed, String warning) {
    Programs.assertRow(run(line), printed, warning);
  }

  @Test
  void theCarrierOfAVirtualThreadIsNeverPinned() {
    assumeTrue(Jdk.feature() >= 21, "needs virtual threads");
    run("OMP_PLACES=threads Binding virtual").printed("ab b, then ab").silent();
  }

  @Test
  void aProcessKeepsToTheMaskThatItInherits() {
    programs
        .run(java("$b", NATIVE_ACCESS), "OMP_PLACES=cores Binding defaultTeam")
        .printed("b, then b")
        .silent();
  }

  @Test
  void withoutBindingThereIsNoJnaAndNoWarningOfNativeAccess() {
    programs.run(java("$a,$b", "-ea"), "OMP_DYNAMIC=true Binding jna").printed("absent").silent();
  }

  @Test
  void affinityIsDisplayedAtFirstAndOnAChange() {
    Outcome outcome =
        run(
            "OMP_PLACES=threads OMP_DISPLAY_AFFINITY=true OMP_AFFINITY_FORMAT=%n/%N@%A Binding display");
    assertEquals(
        withCpus("[0/2@$a, 0/3@$a, 1/2@$b, 1/3@$a, 2/3@$b, end]"),
        outcome.silent().out().lines().sorted().toList().toString());
  }

  @Test
  void verboseNamesEachThreadsCpus() {
    run("KMP_AFFINITY=verbose,granularity=fine,explicit,proclist=[$b,$a] Binding team 2")
        .said(
            withCpus("thread 0 bound to OS proc set $b"),
            withCpus("thread 1 bound to OS proc set $a"));
  }

  private static Outcome run(String line) {
    return programs.run(java("$a,$b", NATIVE_ACCESS), withCpus(line));
  }

  private static List<String> java(String mask, String flag) {
    return List.of(
        "taskset",
        "-c",
        withCpus(mask),
        Jdk.tool("java"),
        Product.agent(),
        flag,
        withCpus("-Da=$a"),
        withCpus("-Db=$b"),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        "out");
  }

  private static String withCpus(String text) {
    return text.replace("$a", Integer.toString(cpus[0])).replace("$b", Integer.toString(cpus[1]));
  }
}
