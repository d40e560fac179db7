package omp.agent.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static omp.agent.tools.Programs.assertHolds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Scanner;
import jdk.jfr.consumer.RecordingFile;
import omp.agent.harness.Command;
import omp.agent.harness.Jdk;
import omp.agent.harness.Product;
import omp.agent.harness.Sandbox;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DebuggingIT {
  private static Programs programs;
  @TempDir Path folder;

  @BeforeAll
  static void compile(@TempDir Path shared) {
    programs =
        Programs.compile(shared, "Hangs.java", "Watched.java", "Debuggee.java", "Workloads.java");
  }

  private Command hang(String way, String awaited) {
    return programs.launch(folder, "Hangs", way, Product.jar().toString(), awaited);
  }

  private static String at(String mark) {
    return programs.at("Hangs.java", mark);
  }

  @Test
  void aLockCycleIsNamed() {
    assertHolds(
        hang("cycle", "cycle").run().succeeded().out(),
        "Deadlock in a lock cycle",
        "\"main\" at " + at("wants second") + " waits for the lock omp.OmpNestLock@",
        at("wants first") + " waits for the lock omp.OmpLock@",
        " 2 times");
  }

  @Test
  void aCycleThroughAMonitorIsNamedEvenIfThreadsSpin() {
    assertHolds(
        hang("criticals", "cycle").env("OMP_WAIT_POLICY", "active").run().succeeded().out(),
        "Deadlock in a lock cycle",
        "waits for critical(table), held by \"main\"",
        "is blocked on the monitor of java.lang.Object@");
  }

  @Test
  void aBarriersMissingThreadIsNamed() {
    assertHolds(
        hang("barrier", "is missing thread 2").run().succeeded().out(),
        "The barrier at " + at("barrier"),
        "is missing thread 2, ",
        at("straggler") + ".");
  }

  @Test
  void aWorkerBlockedOnItsCallersMonitorIsNamed() {
    assertHolds(
        hang("monitor", "its caller").run().succeeded().out(),
        at("blocked") + " is blocked on the monitor of java.lang.Object@",
        "which its caller \"main\" holds (taken at " + at("holds") + ")");
  }

  @Test
  void theJsonFormShowsTasksDependencesAndDeques() {
    String json =
        programs
            .launch(folder, "Hangs", "tasks", Product.jar().toString(), "blocked", "--json")
            .run()
            .succeeded()
            .out();
    JsonObject snapshot = JsonParser.parseString(json).getAsJsonObject();
    assertEquals(1, snapshot.get("version").getAsInt());
    JsonArray tasks = snapshot.getAsJsonArray("tasks");
    assertEquals(2, tasks.size(), json);
    JsonObject producer = taskAt(tasks, at("producer"));
    JsonObject consumer = taskAt(tasks, at("consumer"));
    assertEquals("BLOCKED", consumer.get("state").getAsString());
    assertEquals(producer.get("id"), consumer.getAsJsonArray("predecessors").get(0));
    assertEquals(consumer.get("id"), producer.getAsJsonArray("successors").get(0));
    assertEquals(2, snapshot.getAsJsonArray("deques").size(), json);
  }

  private static JsonObject taskAt(JsonArray tasks, String location) {
    return tasks.asList().stream()
        .map(JsonElement::getAsJsonObject)
        .filter(task -> task.get("location").getAsString().equals(location))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void inspectRefusesWhatIsNotAJvmAndLeavesItRunning() throws IOException {
    var box = new Sandbox(folder);
    box.cli("inspect", "abc").run().failed().said("usage: inspect [--json] PID");
    box.cli("inspect", "999999999").run().failed().said("does not exist");
    Process other = new ProcessBuilder(Programs.installed("sleep"), "300").start();
    try {
      box.cli("inspect", Long.toString(other.pid())).run().failed().said("is not a Java process");
      assertTrue(other.isAlive());
    } finally {
      other.destroyForcibly();
    }
  }

  @Test
  void theBeanAppearsWithJmxAndChangesTeamSizes() {
    programs
        .launch(folder, "Watched", "jmx")
        .run()
        .silent()
        .printed("2\n1 1\n3\nWatched.java:region:1-0=3\n2");
  }

  @Test
  void aRuleBeatsNumThreadsAndABadOneIsIgnored() {
    String line = programs.at("Workloads.java", "size").replaceFirst(".*:", "");
    programs
        .launch(folder, "Workloads", "size")
        .env("KMP_REGION_THREADS", "*:*:1-0=4;Workloads.java:size:" + line + "-" + line + "=3")
        .run()
        .silent()
        .printed("3");
    programs
        .launch(folder, "Workloads", "size")
        .env("KMP_REGION_THREADS", "*=3;oops")
        .run()
        .printed("2")
        .said("KMP_REGION_THREADS", "\"oops\"");
  }

  @Test
  void aRecordingStartedLaterGetsRegions() {
    programs
        .launch(folder, "Watched", "jfr")
        .run()
        .silent()
        .printed("2\n" + programs.at("Watched.java", "region") + " 2");
  }

  @Test
  void aRecordingFromTheStartGetsRegions() throws IOException {
    programs
        .launch(folder, "-XX:StartFlightRecording=filename=all.jfr", "Workloads", "loop", "size")
        .run()
        .succeeded();
    assertEquals(
        2,
        RecordingFile.readAllEvents(folder.resolve("all.jfr")).stream()
            .filter(event -> event.getEventType().getName().equals("omp.Region"))
            .count());
  }

  @Test
  void aBreakpointInALoopBodyStopsAWorkerAndShowsTheUsersVariables() throws IOException {
    String line = programs.at("Debuggee.java", "breakpoint").replace(".java", "");
    Process jdb =
        new ProcessBuilder(
                Jdk.tool("jdb"),
                "-J-Duser.language=en",
                "-R" + Product.agent(),
                "-classpath",
                "out",
                "Debuggee")
            .directory(programs.folder().toFile())
            .redirectErrorStream(true)
            .start();
    try (var screen = new Scanner(jdb.getInputStream(), UTF_8);
        var keys = new PrintStream(jdb.getOutputStream(), true, UTF_8)) {
      keys.println("stop at " + line);
      keys.println("run");
      assertHolds(screen.findWithinHorizon("Breakpoint hit:(?s:.*?)\\[1\\] ", 0), "omp-worker");
      keys.println("locals");
      assertHolds(
          screen.findWithinHorizon("(?s).*?\\[1\\] ", 0),
          "i = 1",
          "scale = 21",
          "scaled = 42",
          "total = 0",
          "values = instance of int[2]");
    } finally {
      jdb.descendants().forEach(ProcessHandle::destroyForcibly);
      jdb.destroyForcibly();
    }
  }
}
