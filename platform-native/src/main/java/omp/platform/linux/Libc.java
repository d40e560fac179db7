package omp.platform.linux;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.util.Arrays;
import omp.internal.spi.Cpu;
import omp.internal.spi.PlatformException;
import omp.platform.Jna;

/** The scheduler calls of the C library. Initialising this class loads JNA. */
final class Libc {
  private static final int CALLING_THREAD = 0;
  private static final int EINVAL = 22;

  /** The size that the kernel last accepted. Any thread writes it; every value written is right. */
  private static int maskWords = 1;

  static {
    Jna.load();
    Native.register(Libc.class, Platform.C_LIBRARY_NAME);
  }

  private Libc() {}

  static long[] threadMask() throws PlatformException {
    // The kernel refuses a buffer with fewer bits than it has possible CPUs.
    for (int words = maskWords; ; words *= 2) {
      long[] mask = new long[words];
      if (sched_getaffinity(CALLING_THREAD, words * Long.BYTES, mask) == 0) {
        if (words > maskWords) {
          maskWords = words;
        }
        return mask;
      }
      if (Native.getLastError() != EINVAL || words * Long.SIZE >= Cpu.ID_LIMIT) {
        throw refusal("sched_getaffinity");
      }
    }
  }

  static void pin(long[] mask) throws PlatformException {
    // JNA copies an array back after the call, and other threads are reading this one.
    long[] copy = Arrays.copyOf(mask, mask.length);
    if (sched_setaffinity(CALLING_THREAD, copy.length * Long.BYTES, copy) != 0) {
      throw refusal("sched_setaffinity");
    }
  }

  static int currentCpu() throws PlatformException {
    int cpu = sched_getcpu();
    if (cpu < 0) {
      throw refusal("sched_getcpu");
    }
    return cpu;
  }

  private static PlatformException refusal(String call) {
    int errno = Native.getLastError();
    return new PlatformException("the system refused " + call + ": " + strerror(errno));
  }

  // An int stands in for size_t: it is widened to a whole register wherever size_t is larger.
  private static native int sched_getaffinity(int thread, int bytes, long[] mask);

  private static native int sched_setaffinity(int thread, int bytes, long[] mask);

  private static native int sched_getcpu();

  private static native String strerror(int errno);
}
