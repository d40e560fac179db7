package omp.platform.windows;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import omp.internal.spi.Cpu;
import omp.internal.spi.CpuLists;
import omp.internal.spi.PlatformException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several groups and the load count, on constructed buffers. */
class WindowsPlatformTest {
  private static final int[][] STATES = {{2, 2}, {}, {0, 1, 2, 3, 4, 5}, {5, 2, 2}};

  private final FakeWindows windows = new FakeWindows(8, 64, 40, 8);
  private final WindowsPlatform platform = new WindowsPlatform(windows);

  @Test
  void unevenGroupsLeaveGapsInTheIds() throws PlatformException {
    assertEquals("0-103,128-135", CpuLists.format(platform.processMask()));
    assertEquals(
        List.of("0-63", "64-103", "128-135"),
        platform.groups().stream().map(CpuLists::format).toList());
    List<Cpu> cpus = platform.topology();
    assertEquals(112, cpus.size());
    assertEquals(new Cpu(63, 0, 10, 0, 62), cpus.get(63));
    assertEquals(new Cpu(135, 0, 12, 128, 134), cpus.get(111));
  }

  @Test
  void topologyOfA32BitProcess() throws PlatformException {
    List<Cpu> cpus = new WindowsPlatform(new FakeWindows(4, 32, 4)).topology();
    assertEquals(new Cpu(31, 0, 10, 0, 30), cpus.get(31));
    assertEquals(new Cpu(67, 0, 11, 64, 66), cpus.get(35));
  }

  @Test
  void restrictedProcessStaysInItsGroup() throws PlatformException {
    windows.restriction = 0b1100;
    windows.affinity = new GroupMask(1, 0b1100);
    assertEquals("66-67", CpuLists.format(platform.processMask()));
    assertEquals(List.of(), platform.groups());
  }

  @Test
  void pinningTakesTheGroupWithMostOfTheMask() throws PlatformException {
    platform.pin(CpuLists.parse("63,130-131").toLongArray());
    assertEquals(new GroupMask(2, 0b1100), windows.affinity);
    assertArrayEquals(new long[] {0, 0, 0b1100}, platform.threadMask());
    assertEquals(130, platform.currentCpu());
  }

  @Test
  void groupAffinityHasTheLayoutOfTheHeader() {
    GroupMask mask = new GroupMask(2, 0x80000001L);
    assertArrayEquals(
        new byte[] {1, 0, 0, -128, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0}, mask.toBytes(8));
    assertArrayEquals(new byte[] {1, 0, 0, -128, 2, 0, 0, 0, 0, 0, 0, 0}, mask.toBytes(4));
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 8})
  void loadCountsReadyRunningAndStandbyButNotIdleOrTheReader(int pointerBytes)
      throws PlatformException {
    FakeWindows machine = new FakeWindows(pointerBytes, 8);
    machine.run(STATES);
    assertEquals(4, new WindowsPlatform(machine).runnableThreads(CpuLists.parse("0-7")));
    assertEquals(2, new WindowsPlatform(machine).runnableThreads(CpuLists.parse("0-3")));
  }

  @Test
  void bufferDoublesAndItsSizeIsRemembered() throws PlatformException {
    windows.run(new int[0], new int[2000]);
    platform.runnableThreads(platform.processMask());
    platform.runnableThreads(platform.processMask());
    assertEquals(List.of(64 << 10, 128 << 10, 256 << 10, 256 << 10), windows.offeredSizes);
  }

  @Test
  void failedQueryNamesItsStatus() {
    windows.status = 0xC0000022;
    PlatformException fault =
        assertThrows(
            PlatformException.class, () -> platform.runnableThreads(platform.processMask()));
    assertTrue(fault.getMessage().contains("0xc0000022"));
  }

  @Test
  void everyTruncatedProcessListIsRefused() {
    windows.run(STATES);
    for (int length = 0; length < windows.processes.length; length++) {
      Struct cut = new Struct(windows.processes, length, 8);
      assertThrows(PlatformException.class, () -> ProcessRecords.runnableThreads(cut, 0));
    }
  }

  @Test
  void processorListCutInsideARecordIsRefused() {
    windows.processors = Arrays.copyOf(windows.processors, windows.processors.length - 1);
    assertThrows(PlatformException.class, platform::topology);
  }

  @Test
  void corruptBuffersAreReadOrRefusedAndNothingElse() {
    FakeWindows small = new FakeWindows(8, 4, 2);
    small.run(STATES);
    SplittableRandom random = new SplittableRandom(3);
    int refused = 0;
    for (int trial = 0; trial < 6000; trial++) {
      byte[] bytes = (trial % 2 == 0 ? small.processes : small.processors).clone();
      for (int i = 0; i < 4; i++) {
        int at = random.nextInt(bytes.length - 4);
        Arrays.fill(bytes, at, at + random.nextInt(1, 5), (byte) random.nextInt(-1, 3));
      }
      Struct corrupt = new Struct(bytes, bytes.length, 8);
      try {
        if (trial % 2 == 0) {
          assertTrue(ProcessRecords.runnableThreads(corrupt, 0) <= bytes.length / 80);
        } else {
          assertTrue(ProcessorRecords.parse(corrupt).stream().allMatch(c -> c.id() < Cpu.ID_LIMIT));
        }
      } catch (PlatformException e) {
        refused++;
      }
    }
    assertTrue(refused > 0);
  }
}
