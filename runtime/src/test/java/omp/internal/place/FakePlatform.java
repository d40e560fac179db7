package omp.internal.place;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import omp.internal.config.Configuration;
import omp.internal.spi.Cpu;
import omp.internal.spi.CpuLists;
import omp.internal.spi.Platform;

/** A made-up machine, which answers only the questions that placement asks. */
record FakePlatform(List<Cpu> topology, BitSet processMask, List<BitSet> groups)
    implements Platform {

  static FakePlatform of(String online, String allowed, IntFunction<Cpu> cpu, String... groups) {
    return new FakePlatform(
        CpuLists.parse(online).stream().mapToObj(cpu).toList(),
        CpuLists.parse(allowed),
        List.of(groups).stream().map(CpuLists::parse).toList());
  }

  /** Two sockets of four cores of two threads; siblings are 0,1 in layout A and 0,8 in B. */
  static FakePlatform sixteen(String layout, String allowed) {
    return layout.equals("A")
        ? of("0-15", allowed, id -> new Cpu(id, id / 8, Cpu.UNKNOWN, Cpu.UNKNOWN, id / 2 % 4))
        : of("0-15", allowed, id -> new Cpu(id, id / 4 % 2, Cpu.UNKNOWN, Cpu.UNKNOWN, id % 4));
  }

  Placement place(Configuration config, int jvmProcessors, List<String> warnings) {
    warnings.addAll(config.warnings());
    Hardware hardware = Hardware.detect(config, this, jvmProcessors, warnings::add);
    return new Placement(new Layout(config, hardware, warnings::add));
  }

  @Override
  public long[] threadMask() {
    throw new AssertionError();
  }

  @Override
  public void pin(long[] mask) {
    throw new AssertionError();
  }

  @Override
  public int currentCpu() {
    throw new AssertionError();
  }

  @Override
  public long threadId() {
    throw new AssertionError();
  }

  @Override
  public int runnableThreads(BitSet cpus) {
    throw new AssertionError();
  }
}
