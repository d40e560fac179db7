package omp.platform.windows;

import omp.internal.spi.PlatformException;

/** Reads SystemProcessInformation: a chain of processes, each followed by its threads. */
final class ProcessRecords {
  private static final int NEXT_ENTRY = 0;
  private static final int THREAD_COUNT = 4;
  private static final long IDLE_PROCESS = 0;
  private static final int READY = 1;
  private static final int STANDBY = 3;

  /** The offsets that depend on the size of a pointer. */
  private record Offsets(int processId, int firstThread, int threadSize, int threadId, int state) {}

  private static final Offsets WIDE = new Offsets(80, 256, 80, 48, 68);
  private static final Offsets NARROW = new Offsets(68, 184, 64, 36, 52);

  private ProcessRecords() {}

  /** Counts the threads that are ready, running or on standby, but for the one with this id. */
  static int runnableThreads(Struct buffer, long self) throws PlatformException {
    try {
      int runnable = 0;
      for (int offset = 0; offset < buffer.length(); ) {
        int next = buffer.i32(offset + NEXT_ENTRY);
        runnable += count(buffer.part(offset, next == 0 ? buffer.length() - offset : next), self);
        if (next == 0) {
          return runnable;
        }
        offset += next;
      }
    } catch (IndexOutOfBoundsException e) {
      throw new PlatformException("the list of processes from Windows is corrupt", e);
    }
    throw new PlatformException("the list of processes from Windows is cut short");
  }

  private static int count(Struct process, long self) {
    Offsets at = process.pointerBytes() == Long.BYTES ? WIDE : NARROW;
    if (process.pointer(at.processId) == IDLE_PROCESS) {
      return 0;
    }
    int runnable = 0;
    long threads = Integer.toUnsignedLong(process.i32(THREAD_COUNT));
    for (int i = 0; i < threads; i++) {
      Struct thread = process.part(at.firstThread + i * at.threadSize, at.threadSize);
      int state = thread.i32(at.state);
      runnable += state >= READY && state <= STANDBY && thread.pointer(at.threadId) != self ? 1 : 0;
    }
    return runnable;
  }
}
