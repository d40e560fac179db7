package omp.internal.spi;

/**
 * One hardware thread and the units that hold it. A unit's number only tells it from its peers.
 *
 * @param id the operating system's number; on Windows, 64 times the group plus the number in it
 * @param socket the package
 * @param numa the NUMA node, or {@link #UNKNOWN}
 * @param cache the last-level cache, or {@link #UNKNOWN}
 * @param core the core, which need only be distinct within its socket
 */
public record Cpu(int id, int socket, int numa, int cache, int core) {
  /** The number of a unit that the machine does not report. */
  public static final int UNKNOWN = -1;

  /** Every id is below this, which bounds the size of a mask. */
  public static final int ID_LIMIT = 1 << 16;

  /** Returns a CPU of which nothing is known: a core of its own in the only socket. */
  public static Cpu flat(int id) {
    return new Cpu(id, 0, UNKNOWN, UNKNOWN, id);
  }
}
