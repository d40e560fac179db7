package omp.internal.place;

import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import omp.internal.config.Configuration;
import omp.internal.config.Variable;
import omp.internal.spi.Cpu;
import omp.internal.spi.Platform;
import omp.internal.spi.PlatformException;

/**
 * The facts about a machine from which a {@link Layout} follows.
 *
 * @param whole every CPU, whether or not the process may use it
 * @param allowed the process's mask at its start
 * @param groups the Windows processor groups, or nothing if there is just one
 * @param processors how many CPUs' worth of time the process gets; a quota puts it below the mask
 */
record Hardware(Topology whole, BitSet allowed, List<BitSet> groups, int processors) {

  /** Asks the platform. What it cannot tell costs one warning, and is taken to be flat. */
  static Hardware detect(
      Configuration config, Platform platform, int jvmProcessors, Consumer<String> warnings) {
    BitSet allowed = new BitSet();
    allowed.set(0, jvmProcessors);
    List<BitSet> groups = List.of();
    Topology whole;
    try {
      allowed = platform.processMask();
      groups = platform.groups();
      whole = topology(config, platform, allowed);
    } catch (PlatformException e) {
      warnings.accept(
          "The topology is unknown and threads are not bound, because " + e.getMessage() + ".");
      whole = new Topology(List.of());
    }
    // A JVM that counts exactly one group has missed the others. Any other count is deliberate.
    boolean countsOneGroup = groups.stream().anyMatch(g -> g.cardinality() == jvmProcessors);
    return new Hardware(
        whole, allowed, groups, countsOneGroup ? allowed.cardinality() : jvmProcessors);
  }

  /** Tells whether detection worked, so that threads can be bound. */
  boolean isKnown() {
    return whole.size() > 0;
  }

  private static Topology topology(Configuration config, Platform platform, BitSet allowed)
      throws PlatformException {
    String file = config.text(Variable.KMP_CPUINFO_FILE);
    if (file == null && config.is(Variable.KMP_TOPOLOGY_METHOD, "cpuinfo")) {
      file = "/proc/cpuinfo";
    }
    Topology whole;
    if (config.is(Variable.KMP_TOPOLOGY_METHOD, "flat")) {
      whole = Topology.flat(allowed);
    } else {
      whole = new Topology(file == null ? platform.topology() : readFile(config, file));
    }
    if (config.affinity().respect() && !whole.mask().intersects(allowed)) {
      throw new PlatformException(
          (file == null ? "the system" : file) + " describes no CPU that this process may use");
    }
    return whole;
  }

  private static List<Cpu> readFile(Configuration config, String file) throws PlatformException {
    try {
      return CpuInfo.read(file);
    } catch (PlatformException e) {
      Variable cause =
          config.isSet(Variable.KMP_CPUINFO_FILE)
              ? Variable.KMP_CPUINFO_FILE
              : Variable.KMP_TOPOLOGY_METHOD;
      throw new PlatformException(e.getMessage() + ". Correct that, or unset " + cause);
    }
  }
}
