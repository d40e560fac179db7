package omp.internal.spi;

import java.util.BitSet;

/** Sets of CPUs in the notation of Linux: {@code 0-3,8}. */
public final class CpuLists {
  private CpuLists() {}

  /**
   * Reads a list, which may be empty.
   *
   * @throws IllegalArgumentException if the text is no list
   */
  public static BitSet parse(String text) {
    BitSet cpus = new BitSet();
    if (text.isBlank()) {
      return cpus;
    }
    for (String range : text.strip().split(",", -1)) {
      int dash = range.indexOf('-');
      int first = Integer.parseInt(dash < 0 ? range : range.substring(0, dash));
      int last = dash < 0 ? first : Integer.parseInt(range.substring(dash + 1));
      if (last < first || last >= Cpu.ID_LIMIT) {
        throw new IllegalArgumentException("\"" + range + "\" is no range of CPUs");
      }
      cpus.set(first, last + 1);
    }
    return cpus;
  }

  /** Writes a list. */
  public static String format(BitSet cpus) {
    StringBuilder text = new StringBuilder();
    for (int first = cpus.nextSetBit(0); first >= 0; ) {
      int end = cpus.nextClearBit(first);
      text.append(text.isEmpty() ? "" : ",").append(first);
      if (end - first > 1) {
        text.append('-').append(end - 1);
      }
      first = cpus.nextSetBit(end);
    }
    return text.toString();
  }
}
