package omp.internal.spi;

import java.lang.management.ManagementFactory;
import java.util.BitSet;
import java.util.List;

/** What the JVM alone can tell: a flat topology and the load average. It cannot pin. */
public final class PortablePlatform implements Platform {
  private final String reason;

  /** Takes the reason, a phrase that can follow "because", why there is no better platform. */
  public PortablePlatform(String reason) {
    this.reason = reason;
  }

  @Override
  public List<Cpu> topology() {
    return processMask().stream().mapToObj(Cpu::flat).toList();
  }

  @Override
  public BitSet processMask() {
    BitSet cpus = new BitSet();
    cpus.set(0, Runtime.getRuntime().availableProcessors());
    return cpus;
  }

  @Override
  public long[] threadMask() throws PlatformException {
    throw new PlatformException(reason);
  }

  @Override
  public void pin(long[] mask) throws PlatformException {
    throw new PlatformException(reason);
  }

  @Override
  public int currentCpu() throws PlatformException {
    throw new PlatformException(reason);
  }

  @Override
  public long threadId() throws PlatformException {
    throw new PlatformException(reason);
  }

  @Override
  public int runnableThreads(BitSet cpus) throws PlatformException {
    if (ModuleLayer.boot().findModule("java.management").isPresent()) {
      double average = ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
      if (average >= 0) {
        return (int) Math.round(average);
      }
    }
    throw new PlatformException(reason);
  }
}
