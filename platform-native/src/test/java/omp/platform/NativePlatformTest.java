package omp.platform;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.BitSet;
import java.util.concurrent.FutureTask;
import omp.internal.spi.Cpu;
import omp.internal.spi.Platform;
import omp.internal.spi.PlatformException;
import omp.internal.spi.Platforms;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What every native platform must do, tried on the real system. */
@EnabledOnOs({OS.LINUX, OS.WINDOWS})
class NativePlatformTest {
  private final Platform platform = Platforms.get();

  @Test
  void topologyCoversTheProcessMask() throws PlatformException {
    BitSet unknown = platform.processMask();
    assertTrue(unknown.cardinality() >= Runtime.getRuntime().availableProcessors());
    platform.topology().forEach(cpu -> unknown.clear(cpu.id()));
    assertEquals(new BitSet(), unknown);
  }

  @Test
  void pinningMovesTheThreadAndCanBeUndone() throws PlatformException {
    long[] own = platform.threadMask();
    try {
      for (int cpu : platform.processMask().stream().toArray()) {
        platform.pin(only(cpu).toLongArray());
        assertEquals(only(cpu), BitSet.valueOf(platform.threadMask()));
        assertEquals(cpu, platform.currentCpu());
      }
    } finally {
      platform.pin(own);
    }
    assertEquals(BitSet.valueOf(own), BitSet.valueOf(platform.threadMask()));
  }

  @Test
  void pinningToAMissingCpuIsRefused() {
    long[] missing = only(Cpu.ID_LIMIT - 1).toLongArray();
    PlatformException refusal = assertThrows(PlatformException.class, () -> platform.pin(missing));
    assertTrue(refusal.getMessage().contains("refused"), refusal.getMessage());
  }

  @Test
  void threadsHaveDistinctIds() throws Exception {
    FutureTask<Long> other = new FutureTask<>(platform::threadId);
    new Thread(other).start();
    assertNotEquals(platform.threadId(), other.get());
  }

  @Test
  void loadAndClocksCanBeRead() throws PlatformException {
    assertTrue(platform.runnableThreads(platform.processMask()) >= 0);
    assertTrue(platform.tickSeconds() > 0 && platform.tickSeconds() < 1e-3);
    assertTrue(platform.processCpuSeconds() > 0);
  }

  private static BitSet only(int cpu) {
    BitSet mask = new BitSet();
    mask.set(cpu);
    return mask;
  }
}
