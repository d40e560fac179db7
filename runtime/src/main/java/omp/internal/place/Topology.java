package omp.internal.place;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import omp.internal.config.HardwareSubset;
import omp.internal.config.Layer;
import omp.internal.spi.Cpu;
import org.jspecify.annotations.Nullable;

/** Some CPUs of a machine, with neighbours next to each other. Immutable. */
final class Topology {
  private static final Comparator<Cpu> NEIGHBOURS_FIRST =
      Comparator.comparingInt(Cpu::socket)
          .thenComparingInt(Cpu::numa)
          .thenComparingInt(Cpu::cache)
          .thenComparingInt(Cpu::core)
          .thenComparingInt(Cpu::id);

  /** A CPU's position, counted from 0: its socket, its core in that, and its thread in that. */
  record Address(Cpu cpu, int socket, int core, int thread) {}

  private final List<Cpu> cpus;

  Topology(Collection<Cpu> cpus) {
    this.cpus = cpus.stream().sorted(NEIGHBOURS_FIRST).toList();
  }

  static Topology flat(BitSet ids) {
    return new Topology(ids.stream().mapToObj(Cpu::flat).toList());
  }

  int size() {
    return cpus.size();
  }

  BitSet mask() {
    BitSet mask = new BitSet();
    cpus.forEach(cpu -> mask.set(cpu.id()));
    return mask;
  }

  Topology within(BitSet allowed) {
    return new Topology(cpus.stream().filter(cpu -> allowed.get(cpu.id())).toList());
  }

  /** Tells whether the layer is known. A socket stands in for an unknown cache. */
  boolean has(Layer layer) {
    return layer != Layer.NUMA_DOMAIN || cpus.stream().allMatch(cpu -> cpu.numa() != Cpu.UNKNOWN);
  }

  /** Splits the CPUs into the units of a layer, in order. */
  List<Topology> units(Layer layer) {
    Map<Long, List<Cpu>> units = new LinkedHashMap<>();
    for (Cpu cpu : cpus) {
      units.computeIfAbsent(unitOf(cpu, layer), key -> new ArrayList<>()).add(cpu);
    }
    return units.values().stream().map(Topology::new).toList();
  }

  /** Maps each CPU's id to the mask of its unit. CPUs of one unit share the mask. */
  Map<Integer, BitSet> widened(Layer layer) {
    Map<Integer, BitSet> masks = new HashMap<>();
    for (Topology unit : units(layer)) {
      BitSet mask = unit.mask();
      unit.cpus.forEach(cpu -> masks.put(cpu.id(), mask));
    }
    return masks;
  }

  List<Address> addresses() {
    List<Address> addresses = new ArrayList<>();
    List<Topology> sockets = units(Layer.SOCKET);
    for (int socket = 0; socket < sockets.size(); socket++) {
      List<Topology> cores = sockets.get(socket).units(Layer.CORE);
      for (int core = 0; core < cores.size(); core++) {
        List<Cpu> threads = cores.get(core).cpus;
        for (int thread = 0; thread < threads.size(); thread++) {
          addresses.add(new Address(threads.get(thread), socket, core, thread));
        }
      }
    }
    return addresses;
  }

  /** Returns the CPUs' ids, ordered as if that many innermost layers were the outermost. */
  List<Integer> ordered(int promoted) {
    Comparator<Address> byThread = Comparator.comparingInt(Address::thread);
    Comparator<Address> order =
        switch (promoted) {
          case 0 -> Comparator.comparingInt(Address::socket);
          case 1 -> byThread;
          default -> byThread.thenComparingInt(Address::core);
        };
    // The sort is stable, so the other layers keep their order.
    return addresses().stream().sorted(order).map(address -> address.cpu.id()).toList();
  }

  /** Returns the part that the limits select, or null if no part of the machine is that large. */
  @Nullable Topology subset(HardwareSubset subset) {
    List<Topology> parts = List.of(this);
    List<Layer> pending = new ArrayList<>(List.of(Layer.SOCKET, Layer.CORE));
    for (HardwareSubset.Limit limit : subset.limits()) {
      // Cores are counted per socket and threads per core, whether or not those are named.
      while (!pending.isEmpty() && pending.get(0).compareTo(limit.layer()) < 0) {
        Layer enclosing = pending.remove(0);
        parts = parts.stream().flatMap(part -> part.units(enclosing).stream()).toList();
      }
      parts = has(limit.layer()) ? select(parts, limit) : List.of();
    }
    return parts.isEmpty()
        ? null
        : new Topology(parts.stream().flatMap(part -> part.cpus.stream()).toList());
  }

  /** On an uneven machine, the smaller parts give what they have. */
  private static List<Topology> select(List<Topology> parts, HardwareSubset.Limit limit) {
    List<Topology> selected = new ArrayList<>();
    boolean fits = false;
    for (Topology part : parts) {
      List<Topology> units = part.units(limit.layer());
      long count = limit.count() == HardwareSubset.Limit.ALL ? units.size() : limit.count();
      fits |= units.size() - limit.offset() >= Math.max(1, limit.count());
      units.stream().skip(limit.offset()).limit(count).forEach(selected::add);
    }
    return fits ? selected : List.of();
  }

  private static long unitOf(Cpu cpu, Layer layer) {
    return switch (layer) {
      case SOCKET -> cpu.socket();
      case NUMA_DOMAIN -> cpu.numa();
      case LL_CACHE -> inSocket(cpu, cpu.cache());
      case CORE -> inSocket(cpu, cpu.core());
      case THREAD -> cpu.id();
    };
  }

  private static long inSocket(Cpu cpu, int unit) {
    return (long) cpu.socket() << Integer.SIZE | Integer.toUnsignedLong(unit);
  }
}
