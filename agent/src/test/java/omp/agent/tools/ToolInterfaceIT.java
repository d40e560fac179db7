package omp.agent.tools;

import static omp.agent.tools.Programs.assertHolds;
import static omp.agent.tools.Programs.read;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.stream.Stream;
import omp.agent.harness.Command;
import omp.agent.harness.Jdk;
import omp.agent.harness.Outcome;
import omp.agent.harness.Product;
import omp.agent.harness.Sandbox;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolInterfaceIT {
  private static final String LIST = "META-INF/services/omp.tool.Tool";

  private static Programs programs;
  @TempDir Path folder;

  @BeforeAll
  static void compile(@TempDir Path shared) {
    programs = Programs.compile(shared, "Workloads.java", "Tracer.java");
  }

  private Command withTools(String tools, String... workloads) {
    new Sandbox(folder).write(LIST, tools);
    var arguments = Stream.concat(Stream.of("Workloads"), Stream.of(workloads));
    return programs.launch(folder, arguments.toArray(String[]::new));
  }

  private static String member(int first) {
    return "implicitTask[BEGIN,by0] work[BEGIN,LOOP_STATIC,100] dispatch[LOOP_CHUNK,"
        + first
        + ",50] work[END,LOOP_STATIC,100] syncRegion[BEGIN,BARRIER_IMPLICIT_PARALLEL] syncRegionWait[BEGIN,WAIT_BARRIER_IMPLICIT_PARALLEL] syncRegionWait[END,WAIT_BARRIER_IMPLICIT_PARALLEL] syncRegion[END,BARRIER_IMPLICIT_PARALLEL] implicitTask[END,by0]";
  }

  @Test
  void aStaticLoopGivesTheEventsOfOmptInOrder() {
    withTools("Tracer", "loop")
        .run()
        .silent()
        .printed(
            "0 1\ntrace 0: threadBegin[INITIAL] implicitTask[BEGIN,INITIAL] parallelBegin[2] "
                + member(0)
                + " parallelEnd[2] implicitTask[END,INITIAL] threadEnd\ntrace 1: threadBegin[WORKER] "
                + member(50)
                + " threadEnd");
  }

  @Test
  void everyCallbackComesAndEveryScopeEnds() {
    String out =
        withTools("Tracer", "everything", "dependent", "cancelled", "failing")
            .env("OMP_CANCELLATION", "true")
            .run()
            .silent()
            .out();
    assertHolds(
        out,
        "4950 2 4\n7\nseven\n",
        "lockInit[LOCK] lockInit[NEST_LOCK]",
        "work[BEGIN,LOOP_DYNAMIC,100]",
        "reduction[BEGIN] reduction[END]",
        "mutexAcquire[CRITICAL] mutexAcquired[CRITICAL] mutexReleased[CRITICAL]",
        "syncRegion[BEGIN,BARRIER_EXPLICIT]",
        "masked[BEGIN] masked[END]",
        "mutexAcquire[NEST_LOCK] nestLock[BEGIN] nestLock[END] mutexReleased[NEST_LOCK] flush",
        "dispatch[SECTION,",
        "mutexAcquired[ORDERED] mutexReleased[ORDERED]",
        "work[BEGIN,SINGLE_OTHER,1]",
        "mutexAcquired[TEST_LOCK]",
        "syncRegion[BEGIN,TASKGROUP] taskCreate",
        "work[BEGIN,TASKLOOP,8]",
        "dispatch[TASKLOOP_CHUNK,6,2]",
        "dispatch[DISTRIBUTE_CHUNK,3,3]",
        "syncRegion[END,BARRIER_TEAMS]",
        "taskCreate dependences[INOUT,0] taskDependence[made,made]",
        "_FULFILL]",
        "syncRegion[END,TASKWAIT]",
        "cancel[PARALLEL,ACTIVATED]",
        "error[seven]");
    out.lines().filter(line -> line.startsWith("trace ")).forEach(ToolInterfaceIT::assertNested);
  }

  private static void assertNested(String trace) {
    Deque<String> open = new ArrayDeque<>();
    for (String event : trace.split(" ", -1)) {
      String scope = event.replaceFirst("(Begin|End)?(\\[.*)?$", "");
      if (event.matches(".*(BEGIN|Begin|SWITCH|\\[YIELD).*")) {
        open.push(scope);
      } else if (event.matches(".*(END[,\\]]|End|COMPLETE|DETACH).*")) {
        assertEquals(open.poll(), scope, trace);
      }
    }
    assertTrue(open.isEmpty(), trace);
  }

  @Test
  void inquiriesDescribeTheCallingThread() {
    assertHolds(
        withTools("Tracer", "nested", "control").run().succeeded().out(),
        "1\ntrace 0",
        "inside[WORK_PARALLEL,2,nested,null,IMPLICIT,INITIAL,null,true,true]",
        "stranger[UNDEFINED,-1,null,-1]");
  }

  @Test
  void aToolThatThrowsIsReportedOnceAndDropped() {
    Outcome outcome =
        withTools("Tracer$Faulty", "loop", "loop", "control")
            .env("KMP_STATS", "true")
            .run()
            .printed("0 1\n0 1\n-2")
            .said(
                "Tracer$Faulty is dropped",
                "work threw java.lang.AssertionError: oops",
                "Statistics on exit");
    assertEquals(outcome.err().indexOf("is dropped"), outcome.err().lastIndexOf("is dropped"));
  }

  @Test
  void aToolMayUseTheRuntimeAndEndItself() {
    String out = withTools("Tracer$Brief", "loop", "control").run().silent().out();
    assertTrue(out.endsWith("implicitTask[END,by0] threadEnd\n0 1\n-2\n"), out);
    assertFalse(out.contains("mutex"), out);
  }

  @Test
  void librariesAreTriedInOrderAfterTheClassPath() {
    var box = new Sandbox(folder).write("library/" + LIST, "Absent\nTracer\n");
    box.command(Jdk.tool("jar"), "cf", "my tool.jar", "-C", "library", ".").run().succeeded();
    Outcome outcome =
        withTools("Tracer$Shy", "loop")
            .env(
                "OMP_TOOL_LIBRARIES", Sandbox.classPath("lost.jar", " my tool.jar", "unneeded.jar"))
            .env("OMP_TOOL_VERBOSE_INIT", "search.log")
            .run()
            .said("lost.jar, which is missing", "Absent");
    assertHolds(outcome.out(), "trace 1: ");
    String log = read(folder.resolve("search.log"));
    assertTrue(log.matches("(?s).*Shy declined.*lost.jar.*my tool.jar.*Tracer accepted.*"), log);
    assertFalse(log.contains("unneeded"), log);
  }

  @Test
  void toolsCanBeDisabled() {
    withTools("Tracer", "loop", "control")
        .env(Map.of("OMP_TOOL", "disabled", "OMP_TOOL_VERBOSE_INIT", "stderr"))
        .run()
        .printed("0 1\n-2")
        .said("OMP_TOOL is disabled");
  }

  @Test
  void theSampleToolCountsEachThreadsShare() {
    Path samples = Product.checkout().resolve("samples/src");
    String classPath = Sandbox.classPath(Product.jar(), Sandbox.locationOf(Nullable.class));
    new Sandbox(folder)
        .javac(
            "-cp",
            classPath,
            "-d",
            "tool",
            samples.resolve("main/java/omp/samples/tool/ShareCounter.java").toString())
        .run()
        .succeeded();
    new Sandbox(folder)
        .command(
            Jdk.tool("jar"),
            "cf",
            "tool.jar",
            "-C",
            "tool",
            ".",
            "-C",
            samples.resolve("tool").toString(),
            ".")
        .run()
        .succeeded();
    programs
        .launch(folder, "Workloads", "loop", "control")
        .env("OMP_TOOL_LIBRARIES", "tool.jar")
        .run()
        .printed("0 1\n0")
        .said(programs.at("Workloads.java", "loop") + " iterations by thread: {0=50, 1=50}");
  }
}
