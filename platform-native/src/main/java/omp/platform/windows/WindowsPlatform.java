package omp.platform.windows;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import omp.internal.spi.Cpu;
import omp.internal.spi.Platform;
import omp.internal.spi.PlatformException;
import omp.platform.Jna;

/** Windows, with any number of processor groups of any sizes. */
public final class WindowsPlatform implements Platform {
  private static final int LARGEST_PROCESS_LIST = 256 << 20;

  private final WindowsCalls calls;

  /** Kept between readings, so that it is large enough at the first try. One thread uses it. */
  private byte[] processList = new byte[0];

  /** Loads JNA, without which nothing here works. */
  public WindowsPlatform() throws PlatformException {
    this(jnaCalls());
  }

  WindowsPlatform(WindowsCalls calls) {
    this.calls = calls;
  }

  @Override
  public List<Cpu> topology() throws PlatformException {
    return ProcessorRecords.parse(calls.processors());
  }

  /** A process that nobody restricted may use every group, though it starts in only one. */
  @Override
  public BitSet processMask() throws PlatformException {
    long restriction = calls.processRestriction();
    if (restriction != 0) {
      return BitSet.valueOf(new GroupMask(calls.threadAffinity().group(), restriction).toMask());
    }
    BitSet all = new BitSet();
    activeGroups().forEach(all::or);
    return all;
  }

  @Override
  public List<BitSet> groups() throws PlatformException {
    return calls.groupCount() > 1 && calls.processRestriction() == 0 ? activeGroups() : List.of();
  }

  @Override
  public long[] threadMask() throws PlatformException {
    return calls.threadAffinity().toMask();
  }

  @Override
  public void pin(long[] mask) throws PlatformException {
    calls.setThreadAffinity(GroupMask.fullest(mask));
  }

  @Override
  public int currentCpu() {
    Struct number = calls.currentProcessor();
    return Long.SIZE * number.u16(0) + number.u8(Short.BYTES);
  }

  @Override
  public long threadId() {
    return calls.threadId();
  }

  /** Windows does not say where a thread runs, so these CPUs are given their share of the load. */
  @Override
  public int runnableThreads(BitSet cpus) throws PlatformException {
    int runnable = ProcessRecords.runnableThreads(processes(), threadId());
    int all = activeGroups().stream().mapToInt(BitSet::cardinality).sum();
    return (int) Math.ceil((double) runnable * cpus.cardinality() / all);
  }

  @Override
  public double tickSeconds() {
    return 1.0 / calls.counterFrequency();
  }

  private List<BitSet> activeGroups() {
    List<BitSet> groups = new ArrayList<>();
    for (int group = 0; group < calls.groupCount(); group++) {
      BitSet cpus = new BitSet();
      cpus.set(Long.SIZE * group, Long.SIZE * group + calls.processorCount(group));
      groups.add(cpus);
    }
    return groups;
  }

  private Struct processes() throws PlatformException {
    int[] length = new int[1];
    int status =
        processList.length == 0
            ? WindowsCalls.LENGTH_MISMATCH
            : calls.processes(processList, length);
    while (status == WindowsCalls.LENGTH_MISMATCH && processList.length < LARGEST_PROCESS_LIST) {
      processList = new byte[Math.max(64 << 10, 2 * processList.length)];
      status = calls.processes(processList, length);
    }
    if (status != 0 || length[0] < 0 || length[0] > processList.length) {
      throw new PlatformException(
          "NtQuerySystemInformation failed with status 0x" + Integer.toHexString(status));
    }
    return new Struct(processList, length[0], calls.pointerBytes());
  }

  private static WindowsCalls jnaCalls() throws PlatformException {
    try {
      Jna.load();
      return new JnaCalls();
    } catch (LinkageError e) {
      throw Jna.unavailable(e);
    }
  }
}
