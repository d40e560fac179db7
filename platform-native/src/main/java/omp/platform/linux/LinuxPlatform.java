package omp.platform.linux;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import omp.internal.spi.Cpu;
import omp.internal.spi.Platform;
import omp.internal.spi.PlatformException;
import omp.platform.Jna;

/** Linux. Only pinning and asking for the current CPU load JNA; the rest comes from files. */
public final class LinuxPlatform implements Platform {
  private static final Path CPUS = Path.of("/sys/devices/system/cpu");

  private final Procfs proc = new Procfs(Path.of("/proc"));

  /** Set by any thread once JNA is loaded. A thread that misses the write takes the slow way. */
  private boolean hasPinned;

  @Override
  public List<Cpu> topology() throws PlatformException {
    try {
      return Sysfs.topology(CPUS);
    } catch (IOException | IllegalArgumentException e) {
      throw new PlatformException(CPUS + " cannot be read; try KMP_TOPOLOGY_METHOD=flat", e);
    }
  }

  @Override
  public BitSet processMask() throws PlatformException {
    return fromProc(() -> proc.mask("self"));
  }

  @Override
  public long[] threadMask() throws PlatformException {
    return hasPinned ? Libc.threadMask() : fromProc(() -> proc.mask("thread-self")).toLongArray();
  }

  @Override
  public void pin(long[] mask) throws PlatformException {
    try {
      Libc.pin(mask);
    } catch (LinkageError e) {
      throw Jna.unavailable(e);
    }
    if (!hasPinned) {
      hasPinned = true;
    }
  }

  @Override
  public int currentCpu() throws PlatformException {
    try {
      return Libc.currentCpu();
    } catch (LinkageError e) {
      throw Jna.unavailable(e);
    }
  }

  @Override
  public long threadId() throws PlatformException {
    return fromProc(proc::threadId);
  }

  @Override
  public int runnableThreads(BitSet cpus) throws PlatformException {
    return fromProc(() -> proc.runnableThreads(cpus));
  }

  private interface Reading<T> {
    T take() throws IOException;
  }

  private static <T> T fromProc(Reading<T> reading) throws PlatformException {
    try {
      return reading.take();
    } catch (IOException | IllegalArgumentException e) {
      throw new PlatformException("/proc cannot be read", e);
    }
  }
}
