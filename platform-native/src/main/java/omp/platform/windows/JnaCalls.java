package omp.platform.windows;

import com.sun.jna.Function;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.Map;
import omp.internal.spi.PlatformException;
import org.jspecify.annotations.Nullable;

/** The calls themselves. Making an instance loads JNA. */
final class JnaCalls implements WindowsCalls {
  private static final int RELATION_ALL = 0xFFFF;
  private static final int ERROR_INSUFFICIENT_BUFFER = 122;
  private static final int SYSTEM_PROCESS_INFORMATION = 5;

  /** A constant that means the calling thread, whichever that is. */
  private final Pointer thread = Kernel32.GetCurrentThread();

  @Override
  public int pointerBytes() {
    return Native.POINTER_SIZE;
  }

  @Override
  public int groupCount() {
    return Short.toUnsignedInt(Kernel32.GetActiveProcessorGroupCount());
  }

  @Override
  public int processorCount(int group) {
    return Kernel32.GetActiveProcessorCount((short) group);
  }

  @Override
  public long processRestriction() throws PlatformException {
    long[] process = new long[1];
    long[] system = new long[1];
    check(
        Kernel32.GetProcessAffinityMask(Kernel32.GetCurrentProcess(), process, system),
        "GetProcessAffinityMask");
    return process[0] == system[0] ? 0 : process[0];
  }

  @Override
  public GroupMask threadAffinity() throws PlatformException {
    byte[] affinity = new byte[GroupMask.size(pointerBytes())];
    check(Kernel32.GetThreadGroupAffinity(thread, affinity), "GetThreadGroupAffinity");
    return GroupMask.read(new Struct(affinity, affinity.length, pointerBytes()), 0);
  }

  @Override
  public void setThreadAffinity(GroupMask mask) throws PlatformException {
    byte[] affinity = mask.toBytes(pointerBytes());
    check(Kernel32.SetThreadGroupAffinity(thread, affinity, null), "SetThreadGroupAffinity");
  }

  @Override
  public Struct currentProcessor() {
    byte[] number = new byte[Integer.BYTES];
    Kernel32.GetCurrentProcessorNumberEx(number);
    return new Struct(number, number.length, pointerBytes());
  }

  @Override
  public long threadId() {
    return Integer.toUnsignedLong(Kernel32.GetCurrentThreadId());
  }

  @Override
  public long counterFrequency() {
    long[] frequency = new long[1];
    Kernel32.QueryPerformanceFrequency(frequency);
    return frequency[0];
  }

  @Override
  public Struct processors() throws PlatformException {
    int[] length = {1};
    while (true) {
      byte[] buffer = new byte[length[0]];
      boolean filled = Kernel32.GetLogicalProcessorInformationEx(RELATION_ALL, buffer, length);
      boolean tooSmall = Native.getLastError() == ERROR_INSUFFICIENT_BUFFER;
      if (filled || !tooSmall || length[0] <= buffer.length) {
        check(filled, "GetLogicalProcessorInformationEx");
        return new Struct(buffer, length[0], pointerBytes());
      }
    }
  }

  @Override
  public int processes(byte[] buffer, int[] length) {
    return Ntdll.NtQuerySystemInformation(
        SYSTEM_PROCESS_INFORMATION, buffer, buffer.length, length);
  }

  private static void check(boolean succeeded, String call) throws PlatformException {
    if (!succeeded) {
      throw new PlatformException("Windows refused " + call + ": error " + Native.getLastError());
    }
  }

  private static void register(Class<?> functions, String library) {
    int convention = Native.POINTER_SIZE == 4 ? Function.ALT_CONVENTION : Function.C_CONVENTION;
    Map<String, Integer> options = Map.of(Library.OPTION_CALLING_CONVENTION, convention);
    Native.register(functions, NativeLibrary.getInstance(library, options));
  }

  private static final class Kernel32 {
    static {
      register(Kernel32.class, "kernel32");
    }

    static native Pointer GetCurrentProcess();

    static native Pointer GetCurrentThread();

    static native int GetCurrentThreadId();

    static native short GetActiveProcessorGroupCount();

    static native int GetActiveProcessorCount(short group);

    static native boolean GetProcessAffinityMask(Pointer process, long[] own, long[] system);

    static native boolean GetThreadGroupAffinity(Pointer thread, byte[] affinity);

    static native boolean SetThreadGroupAffinity(
        Pointer thread, byte[] affinity, byte @Nullable [] previous);

    static native void GetCurrentProcessorNumberEx(byte[] number);

    static native boolean GetLogicalProcessorInformationEx(int relation, byte[] out, int[] length);

    static native boolean QueryPerformanceFrequency(long[] frequency);
  }

  private static final class Ntdll {
    static {
      register(Ntdll.class, "ntdll");
    }

    static native int NtQuerySystemInformation(int kind, byte[] out, int size, int[] length);
  }
}
