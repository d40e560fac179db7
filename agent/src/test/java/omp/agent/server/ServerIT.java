package omp.agent.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import omp.agent.harness.Jdk;
import omp.agent.harness.Outcome;
import omp.agent.harness.Product;
import omp.agent.harness.Sandbox;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The product inside a long-running, crowded process. */
class ServerIT {
  private static final int TEAM = 4;
  private static final Duration LIMIT = Duration.ofSeconds(60);
  private static Sandbox box;

  @BeforeAll
  static void compile(@TempDir Path folder) {
    box = new Sandbox(folder);
    String[] sources = {"Callers.java", "Quota.java", "Container.java", "Fatal.java"};
    List.of(sources).forEach(source -> box.copy("/server/" + source));
    box.compile(sources).run().succeeded();
    box.copy("/server/WebApp.java").compile("-d", "webapp", "WebApp.java").run().silent();
  }

  @Test
  void hundredsOfCallersShareOneBoundedPool() {
    assertServed("newCachedThreadPool");
  }

  @Test
  void virtualThreadsShareItToo() {
    assumeTrue(Jdk.feature() >= 21, "needs virtual threads");
    assertServed("newVirtualThreadPerTaskExecutor");
  }

  private static void assertServed(String executor) {
    List<String> lines =
        run("-XX:ActiveProcessorCount=" + TEAM, "Callers", executor)
            .silent()
            .out()
            .lines()
            .toList();
    assertEquals("300 right, then a team of " + TEAM, lines.get(0));
    int workers = Integer.parseInt(lines.get(1));
    assertTrue(workers > 0 && workers <= 8 * TEAM, workers + " workers");
  }

  /** The JVM turns a container's quota into the processor count that this flag sets. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void teamsFollowACpuQuotaAndIdleWorkersSleep(int cpus) {
    box.launch("-XX:ActiveProcessorCount=" + cpus, "Quota")
        .timeout(LIMIT)
        .run()
        .printed(cpus + " 500 15 asleep")
        .silent();
  }

  @Test
  void anUndeployedClassLoaderIsCollected() {
    run("Container").printed("104 4950 100.0 10\n".repeat(3) + "0 left").silent();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "2"})
  void exitInsideARegionEndsTheJvmAndHooksMayFork(String thread) {
    Outcome outcome = run("Fatal", "exit", thread);
    assertEquals(7, outcome.exitCode(), outcome::toString);
    assertEquals("hook 4950\n", outcome.out());
  }

  @ParameterizedTest
  @ValueSource(strings = {"heap", "regions", "tasks", "edge"})
  void exhaustedHeapOrStackHangsNothing(String what) {
    run("-Xmx48m", "-XX:+UseSerialGC", "-Domp.stacksize=512k", "Fatal", what)
        .printed("then a team of " + TEAM);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void shortSoak() {
    Outcome outcome =
        box.command(Product.checkout().resolve("scripts/soak").toString(), "short")
            .env("JAVA_HOME", Jdk.home().toString())
            .run()
            .silent();
    assertTrue(outcome.out().contains("passed"), outcome::toString);
  }

  private static Outcome run(String... arguments) {
    return box.launch(arguments).threads(TEAM).timeout(LIMIT).run();
  }
}
