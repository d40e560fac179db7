package omp.agent.language;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import omp.agent.harness.Product;
import omp.agent.harness.Sandbox;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random task graphs, and task counts that would exhaust a naive scheduler's heap or stack. */
class TaskScaleIT {
  private static final String GRAPHS = "40";
  private static Sandbox box;

  @BeforeAll
  static void compile(@TempDir Path folder) {
    box = new Sandbox(folder).copy("/programs/TaskGraphs.java").copy("/programs/ManyTasks.java");
    box.compile("TaskGraphs.java", "ManyTasks.java").run().silent();
  }

  @Test
  void randomGraphsGiveTheSerialResultAtTeamSizesUpTo16(@TempDir Path folder) {
    String withoutPragmas = box.read("TaskGraphs.java").replace("//#omp", "//");
    var plain = new Sandbox(folder).write("TaskGraphs.java", withoutPragmas);
    String serial =
        plain
            .java("-cp", Product.jar().toString(), "TaskGraphs.java", GRAPHS, "1")
            .run()
            .silent()
            .out();

    var arguments = new ArrayList<>(List.of("TaskGraphs", GRAPHS));
    IntStream.rangeClosed(1, 16).forEach(size -> arguments.add(Integer.toString(size)));
    String parallel =
        box.launch(arguments.toArray(String[]::new))
            .env("OMP_MAX_TASK_PRIORITY", "2")
            .run()
            .silent()
            .out();

    assertEquals(serial + serial.replace("one", "several").repeat(15), parallel);
  }

  @Test
  void hundredMillionTasksRunIn64Megabytes() {
    box.launch("-Xmx64m", "ManyTasks", "independent")
        .threads(2)
        .run()
        .printed("100000000")
        .silent();
  }

  @Test
  void millionsOfDependentTasksRunIn64Megabytes() {
    box.launch("-Xmx64m", "ManyTasks", "dependent").threads(2).run().printed("3000000").silent();
  }

  @Test
  void chainOfAMillionDependencesOverflowsNoStack() {
    for (int threads : new int[] {1, 3}) {
      box.launch("-Xmx1g", "-Xss512k", "ManyTasks", "chain")
          .env("OMP_STACKSIZE", "512K")
          .threads(threads)
          .run()
          .printed("1000000")
          .silent();
    }
  }
}
