package omp.platform.windows;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import omp.internal.spi.Cpu;
import omp.internal.spi.PlatformException;

/**
 * Reads the records of GetLogicalProcessorInformationEx. Each starts with its relationship and its
 * size, and ends with a 16-bit count and that many GROUP_AFFINITYs.
 */
final class ProcessorRecords {
  private static final int CORE = 0;
  private static final int NUMA_NODE = 1;
  private static final int CACHE = 2;
  private static final int PACKAGE = 3;

  private static final int SIZE = 4;
  private static final int NODE_NUMBER = 8;
  private static final int CACHE_LEVEL = 8;
  private static final int MASKS = 32;
  private static final int CACHE_MASKS = 40;

  // By CPU id. A unit other than a node is named by its lowest CPU.
  private final Map<Integer, Integer> cores = new TreeMap<>();
  private final Map<Integer, Integer> packages = new HashMap<>();
  private final Map<Integer, Integer> nodes = new HashMap<>();
  private final Map<Integer, Integer> caches = new HashMap<>();
  private final Map<Integer, Integer> cacheLevels = new HashMap<>();

  private ProcessorRecords() {}

  static List<Cpu> parse(Struct buffer) throws PlatformException {
    ProcessorRecords records = new ProcessorRecords();
    try {
      for (int offset = 0; offset < buffer.length(); ) {
        // A size of 0 cannot loop for ever: reading the relationship from it throws.
        Struct record = buffer.part(offset, buffer.i32(offset + SIZE));
        records.add(record);
        offset += record.length();
      }
    } catch (IndexOutOfBoundsException e) {
      throw new PlatformException("the list of processors from Windows is corrupt", e);
    }
    if (records.cores.isEmpty()) {
      throw new PlatformException("Windows lists no cores");
    }
    return records.cores.keySet().stream().map(records::cpu).toList();
  }

  private void add(Struct record) {
    switch (record.i32(0)) {
      case CORE -> nameByLowest(cpus(record, MASKS), cores);
      case PACKAGE -> nameByLowest(cpus(record, MASKS), packages);
      case NUMA_NODE -> {
        int node = record.i32(NODE_NUMBER);
        cpus(record, MASKS).stream().forEach(id -> nodes.put(id, node));
      }
      case CACHE -> addCache(cpus(record, CACHE_MASKS), record.u8(CACHE_LEVEL));
      default -> {}
    }
  }

  private void addCache(BitSet cpus, int level) {
    for (int id : cpus.stream().toArray()) {
      if (level > cacheLevels.getOrDefault(id, 0)) {
        cacheLevels.put(id, level);
        caches.put(id, cpus.nextSetBit(0));
      }
    }
  }

  private Cpu cpu(int id) {
    return new Cpu(
        id,
        packages.getOrDefault(id, 0),
        nodes.getOrDefault(id, Cpu.UNKNOWN),
        caches.getOrDefault(id, Cpu.UNKNOWN),
        cores.getOrDefault(id, id));
  }

  private static void nameByLowest(BitSet cpus, Map<Integer, Integer> units) {
    cpus.stream().forEach(id -> units.put(id, cpus.nextSetBit(0)));
  }

  private static BitSet cpus(Struct record, int masks) {
    // Before Windows 11, nodes and caches have one mask, and zeros where the count is.
    int count = Math.max(1, record.u16(masks - Short.BYTES));
    BitSet cpus = new BitSet();
    for (int i = 0; i < count; i++) {
      GroupMask mask = GroupMask.read(record, masks + i * GroupMask.size(record.pointerBytes()));
      Objects.checkIndex(mask.group(), Cpu.ID_LIMIT / Long.SIZE);
      cpus.or(BitSet.valueOf(mask.toMask()));
    }
    return cpus;
  }
}
