package omp.platform.linux;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import omp.internal.spi.Cpu;
import omp.internal.spi.CpuLists;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The readers of sysfs and procfs, on made-up trees. */
class LinuxFilesTest {
  @TempDir Path root;

  @Test
  void topologyHasGapsDistantSiblingsAndHighNumbers() throws IOException {
    write("online", "0,8,1500");
    cpu(0, "0", "0,8");
    cpu(8, "0", "0,8");
    cpu(1500, "1", "1500");
    write("cpu8/node2/cpulist", "8");
    cache(8, 0, 1, "8");
    cache(8, 1, 3, "0-15");
    cache(8, 2, 2, "8");
    assertEquals(
        List.of(new Cpu(0, 0, -1, -1, 0), new Cpu(8, 0, 2, 0, 0), new Cpu(1500, 1, -1, -1, 1500)),
        Sysfs.topology(root));
  }

  @Test
  void brokenTreeIsAnError() throws IOException {
    write("online", "0-1");
    cpu(0, "-1", "0");
    assertThrows(IOException.class, () -> Sysfs.topology(root));
    write("online", "0-2000000000");
    assertThrows(IllegalArgumentException.class, () -> Sysfs.topology(root));
  }

  @Test
  void maskComesFromStatus() throws IOException {
    write("self/status", "Name:\tjava\nCpus_allowed:\tf0\nCpus_allowed_list:\t4-7,1030");
    assertEquals("4-7,1030", CpuLists.format(new Procfs(root).mask("self")));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs a symbolic link")
  void loadIsTheOtherRunnableThreadsOnOurCpus() throws IOException {
    write("loadavg", "0.50 0.40 0.30 11/200 999");
    Files.createSymbolicLink(root.resolve("thread-self"), Path.of("7/task/8"));
    task(7, 8, "the reader", 'R', 0);
    task(7, 9, "sleeper) R (", 'S', 0);
    task(20, 20, "busy) S", 'R', 1);
    task(20, 21, "busy", 'R', 0);
    task(30, 30, "elsewhere", 'R', 5);
    Files.createDirectories(root.resolve("40/task/40"));
    assertEquals(2, new Procfs(root).runnableThreads(CpuLists.parse("0-1")));
    assertEquals(3, new Procfs(root).runnableThreads(CpuLists.parse("0-7")));
  }

  private void task(int process, int id, String name, char state, int cpu) throws IOException {
    String stat = id + " (" + name + ") " + state + " 9".repeat(35) + " " + cpu + " 9 9";
    write(process + "/task/" + id + "/stat", stat);
  }

  private void cpu(int id, String socket, String siblings) throws IOException {
    write("cpu" + id + "/topology/physical_package_id", socket);
    write("cpu" + id + "/topology/thread_siblings_list", siblings);
  }

  private void cache(int cpu, int index, int level, String sharers) throws IOException {
    write("cpu" + cpu + "/cache/index" + index + "/level", Integer.toString(level));
    write("cpu" + cpu + "/cache/index" + index + "/shared_cpu_list", sharers);
  }

  private void write(String file, String line) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), line + "\n");
  }
}
