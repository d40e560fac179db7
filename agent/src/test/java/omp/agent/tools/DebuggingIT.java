package omp.agent.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static omp.agent.tools.Programs.assertHolds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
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
        hang("cycle", "lock cycle").run().succeeded().out(),
        "Deadlock in a lock cycle",
        "\"main\" at " + at("wants second") + " waits for the lock omp.OmpNestLock@",
        at("wants first") + " waits for the lock omp.OmpLock@",
        " 2 times");
  }

  @Test
  void aCycleThroughAMonitorIsNamedEvenIfThreadsSpin() {
    assertHolds(
        hang("criticals", "lock cycle").env("OMP_WAIT_POLICY", "active").run().succeeded().out(),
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
        "which its caller \"main\" holds (at " + at("holds") + ")");
  }

  @Test
  void theJsonFormShowsTasksDependencesAndDeques() {
    String json =
        programs
            .launch(folder, "Hangs", "tasks", Product.jar().toString(), "blocked", "--json")
            .run()
            .succeeded()
            .out();
    JsonValue snapshot = JsonValue.parse(json);
    assertEquals("1", snapshot.get("version").text());
    JsonValue tasks = snapshot.get("tasks");
    assertEquals(3, tasks.items().size(), json);
    JsonValue producer = tasks.where("location", at("producer")).get(0);
    JsonValue consumer = tasks.where("location", at("consumer")).get(0);
    JsonValue queued = tasks.where("location", at("queued")).get(0);
    assertEquals("BLOCKED", consumer.get("state").text());
    assertEquals("READY", queued.get("state").text());
    assertEquals(List.of(producer.get("id")), consumer.get("predecessors").items());
    assertEquals(List.of(consumer.get("id")), producer.get("successors").items());
    assertEquals(2, snapshot.get("deques").items().size(), json);
    assertTrue(
        snapshot
            .get("deques")
            .where("threadNum", "0")
            .get(0)
            .get("tasks")
            .items()
            .contains(queued.get("id")),
        json);
  }

  @Test
  void anEventThatNobodyFulfilsIsNamed() {
    assertHolds(
        hang("event", "waits for the detach").run().succeeded().out(),
        "waits for the detach event of the task at " + at("detached"));
  }

  @Test
  void aLockThatAWorkerNeverReleasedIsNamed() {
    assertHolds(
        hang("abandoned", "never released").run().succeeded().out(),
        at("wants abandoned") + " waits for the lock omp.OmpLock@",
        "which \"omp-worker-1\" never released");
  }

  @Test
  void snapshotsOfABusyProgramLeaveItsResultAlone() {
    programs
        .launch(folder, "Watched", "busy")
        .env("OMP_MAX_ACTIVE_LEVELS", "2")
        .run()
        .silent()
        .printed("2\nsaw teams and tasks");
  }

  @Test
  void aShutdownPrintsAndCancelsTheRegionOnlyIfAsked() {
    programs
        .launch(folder, "Watched", "shutdown")
        .env("KMP_HANDLE_SIGNALS", "true")
        .run()
        .printed("2\nthe JVM is shutting down")
        .said(
            "shutting down during a region",
            "parallel at " + programs.at("Watched.java", "endless"));
    programs.launch(folder, "Workloads", "size").env("KMP_HANDLE_SIGNALS", "true").run().silent();
    assertEquals("", programs.launch(folder, "Workloads", "exit").run().err());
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
                "-connect",
                "com.sun.jdi.CommandLineLaunch:main=Debuggee,options="
                    + Product.agent()
                    + " -cp out")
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
