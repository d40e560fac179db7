package omp.internal.place;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import omp.internal.config.Layer;
import omp.internal.config.Settings;
import omp.internal.config.Variable;
import omp.internal.spi.Cpu;
import omp.internal.spi.CpuLists;

/** Describes the machine and where threads land, for the topology command and for verbose. */
public final class TopologyReport {
  private static final String CPU_ROW = "%5s %7s %5s %7s %5s %6s  %s";
  private static final String THREAD_ROW = "%-8s %5s  %s";

  /** Nested teams are shown only while the whole nest has no more threads than this. */
  private static final int MOST_THREADS_SHOWN = Settings.MAX_TEAM;

  private TopologyReport() {}

  /** Prints the report for this machine under the settings of this process. */
  public static void print(PrintStream out) {
    List<Integer> sizes = new ArrayList<>();
    int limit = Settings.SERIAL ? 1 : Math.min(Settings.THREAD_LIMIT, Machine.DEVICE_THREAD_LIMIT);
    int threads = 1;
    int activeLevels = 0;
    for (int level = 0; Machine.listsThreadsAt(level); level++) {
      boolean active = activeLevels < Settings.MAX_ACTIVE_LEVELS;
      int size = active ? Math.min(Machine.threadsAt(level), limit / threads) : 1;
      if (threads * size > MOST_THREADS_SHOWN) {
        break;
      }
      sizes.add(size);
      threads *= size;
      activeLevels += size > 1 ? 1 : 0;
    }
    lines(Here.PLACEMENT, sizes).forEach(out::println);
  }

  /** Returns the report for nested teams of these sizes, the outermost first. */
  static List<String> lines(Placement placement, List<Integer> teamSizes) {
    Layout layout = placement.layout;
    Topology whole = layout.hardware.isKnown() ? layout.hardware.whole() : layout.available;
    BitSet available = layout.available.mask();
    List<String> lines = new ArrayList<>();
    lines.add("Machine:    " + summary(whole));
    if (!layout.hardware.groups().isEmpty()) {
      lines.add("Groups:     " + sets(layout.hardware.groups()));
    }
    lines.add("Available:  " + CpuLists.format(available));
    lines.add("Processors: " + layout.processors);
    lines.add("Binding:    " + binding(layout));
    lines.add("Places:     " + sets(layout.places));
    lines.add("");
    lines.add(row(CPU_ROW, "CPU", "socket", "core", "thread", "NUMA", "cache", ""));
    for (Topology.Address address : whole.addresses()) {
      Cpu cpu = address.cpu();
      lines.add(
          row(
              CPU_ROW,
              cpu.id(),
              address.socket(),
              address.core(),
              address.thread(),
              orDash(cpu.numa()),
              orDash(cpu.cache()),
              available.get(cpu.id()) ? "" : "not available"));
    }
    lines.add("");
    lines.add(row(THREAD_ROW, "Thread", "place", "CPUs"));
    addThreads(lines, placement, placement.outside, "", teamSizes);
    return lines;
  }

  /** Returns the lines of KMP_AFFINITY=verbose, in libomp's words. */
  static List<String> verbose(Layout layout) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Initial OS proc set "
            + (layout.config.affinity().respect() ? "respected: " : "not respected: ")
            + CpuLists.format(layout.hardware.allowed()));
    lines.add(layout.available.size() + " available OS procs");
    lines.add(summary(layout.available));
    for (Topology.Address at : layout.available.addresses()) {
      String format = "OS proc %s maps to socket %s core %s thread %s";
      lines.add(row(format, at.cpu().id(), at.socket(), at.core(), at.thread()));
    }
    return lines;
  }

  /** Returns a phrase such as "2 sockets, 8 cores, 16 threads". */
  static String summary(Topology topology) {
    return Stream.of(Layer.SOCKET, Layer.CORE, Layer.THREAD)
        .map(
            layer -> {
              int count = topology.units(layer).size();
              return count + " " + layer.label() + (count == 1 ? "" : "s");
            })
        .collect(Collectors.joining(", "));
  }

  private static void addThreads(
      List<String> lines, Placement placement, Seat parent, String prefix, List<Integer> sizes) {
    for (Seat seat : placement.seats(parent, -1, sizes.get(0), false)) {
      String name = prefix + seat.position().thread();
      if (sizes.size() > 1) {
        addThreads(lines, placement, seat, name + ".", sizes.subList(1, sizes.size()));
      } else {
        String cpus = CpuLists.format(placement.cpusOf(seat));
        lines.add(row(THREAD_ROW, name, orDash(seat.place()), cpus));
      }
    }
  }

  private static String binding(Layout layout) {
    if (!layout.binds) {
      return "none";
    }
    if (layout.config.affinity().binds()) {
      return "KMP_AFFINITY=" + layout.config.affinity();
    }
    return layout.config.isSet(Variable.GOMP_CPU_AFFINITY)
        ? "GOMP_CPU_AFFINITY"
        : "OMP_PROC_BIND=" + String.join(",", layout.config.words(Variable.OMP_PROC_BIND));
  }

  private static String sets(List<BitSet> sets) {
    return sets.stream()
        .map(set -> "{" + CpuLists.format(set) + "}")
        .collect(Collectors.joining(" "));
  }

  private static String orDash(int number) {
    return number < 0 ? "-" : Integer.toString(number);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is no dependency of the runtime.
  private static String row(String format, Object... cells) {
    return String.format(Locale.ROOT, format, cells).stripTrailing();
  }
}
