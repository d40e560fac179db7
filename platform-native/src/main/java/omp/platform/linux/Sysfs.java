package omp.platform.linux;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import omp.internal.spi.Cpu;
import omp.internal.spi.CpuLists;

/** Reads the topology from a tree like /sys/devices/system/cpu. */
final class Sysfs {
  private Sysfs() {}

  /**
   * Returns the CPUs that are on line. A core or a cache is named by its lowest CPU, because {@code
   * core_id} repeats between the dies of one package.
   *
   * @throws IllegalArgumentException if a file holds something unexpected
   */
  static List<Cpu> topology(Path root) throws IOException {
    List<Cpu> cpus = new ArrayList<>();
    BitSet online = CpuLists.parse(Files.readString(root.resolve("online")));
    for (int id = online.nextSetBit(0); id >= 0; id = online.nextSetBit(id + 1)) {
      Path cpu = root.resolve("cpu" + id);
      // Some virtual machines give the package as -1.
      int socket = Math.max(0, number(cpu.resolve("topology/physical_package_id")));
      int core = lowestCpu(cpu.resolve("topology/thread_siblings_list"));
      cpus.add(new Cpu(id, socket, node(cpu), lastLevelCache(cpu.resolve("cache")), core));
    }
    return cpus;
  }

  private static int node(Path cpu) throws IOException {
    try (DirectoryStream<Path> links = Files.newDirectoryStream(cpu, "node[0-9]*")) {
      for (Path link : links) {
        return Integer.parseInt(link.getFileName().toString().substring("node".length()));
      }
    }
    return Cpu.UNKNOWN;
  }

  private static int lastLevelCache(Path caches) throws IOException {
    int cache = Cpu.UNKNOWN;
    int highest = 0;
    for (int i = 0; Files.exists(caches.resolve("index" + i + "/level")); i++) {
      int level = number(caches.resolve("index" + i + "/level"));
      if (level > highest) {
        highest = level;
        cache = lowestCpu(caches.resolve("index" + i + "/shared_cpu_list"));
      }
    }
    return cache;
  }

  private static int number(Path file) throws IOException {
    return Integer.parseInt(Files.readString(file).strip());
  }

  private static int lowestCpu(Path file) throws IOException {
    return CpuLists.parse(Files.readString(file)).nextSetBit(0);
  }
}
