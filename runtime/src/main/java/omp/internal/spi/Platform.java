package omp.internal.spi;

import java.util.BitSet;
import java.util.List;

/** The operating system. A mask is a set of {@link Cpu#id}s, in the words of a {@link BitSet}. */
public interface Platform {
  /** Returns the CPUs that are on line. */
  List<Cpu> topology() throws PlatformException;

  /** Returns the CPUs that the process was given at its start. */
  BitSet processMask() throws PlatformException;

  /** Returns the sets of CPUs that no thread can straddle, or nothing if there is just one. */
  default List<BitSet> groups() throws PlatformException {
    return List.of();
  }

  /** Returns the mask of the calling thread. */
  long[] threadMask() throws PlatformException;

  /** Confines the calling thread to a mask, which is not changed or kept. */
  void pin(long[] mask) throws PlatformException;

  /** Returns the id of the CPU that runs the calling thread. */
  int currentCpu() throws PlatformException;

  /** Returns the operating system's number for the calling thread. */
  long threadId() throws PlatformException;

  /**
   * Counts the threads of all processes, less the calling thread, that run or wait to run on the
   * given CPUs. This may take milliseconds, and only one thread at a time may call it.
   */
  int runnableThreads(BitSet cpus) throws PlatformException;

  /** Returns the resolution of {@link System#nanoTime}, which is the system's monotonic clock. */
  default double tickSeconds() {
    return 1e-9;
  }

  /** Returns the CPU time that all threads of the process have used, or NaN if it is unknown. */
  default double processCpuSeconds() {
    return ProcessHandle.current()
        .info()
        .totalCpuDuration()
        .map(time -> time.toNanos() / 1e9)
        .orElse(Double.NaN);
  }
}
