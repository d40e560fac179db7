package omp.internal.link;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import omp.internal.sync.WaitPolicy;
import org.jspecify.annotations.Nullable;

/** Atomic operations on array elements. Values narrower than an int come as the stack has them. */
public final class Atomics {
  private static final VarHandle BOOLEANS = MethodHandles.arrayElementVarHandle(boolean[].class);
  private static final VarHandle BYTES = MethodHandles.arrayElementVarHandle(byte[].class);
  private static final VarHandle CHARS = MethodHandles.arrayElementVarHandle(char[].class);
  private static final VarHandle SHORTS = MethodHandles.arrayElementVarHandle(short[].class);
  private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
  private static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
  private static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);
  private static final VarHandle DOUBLES = MethodHandles.arrayElementVarHandle(double[].class);
  private static final VarHandle REFS = MethodHandles.arrayElementVarHandle(Object[].class);

  private Atomics() {}

  /** One instruction stores into both byte and boolean arrays. */
  public static boolean casByte(Object array, int index, int expected, int value) {
    return array instanceof boolean[] flags
        ? BOOLEANS.compareAndSet(flags, index, expected != 0, value != 0)
        : BYTES.compareAndSet((byte[]) array, index, (byte) expected, (byte) value);
  }

  public static boolean casChar(char[] array, int index, int expected, int value) {
    return CHARS.compareAndSet(array, index, (char) expected, (char) value);
  }

  public static boolean casShort(short[] array, int index, int expected, int value) {
    return SHORTS.compareAndSet(array, index, (short) expected, (short) value);
  }

  public static boolean casInt(int[] array, int index, int expected, int value) {
    return INTS.compareAndSet(array, index, expected, value);
  }

  public static boolean casLong(long[] array, int index, long expected, long value) {
    return LONGS.compareAndSet(array, index, expected, value);
  }

  public static boolean casFloat(float[] array, int index, float expected, float value) {
    return FLOATS.compareAndSet(array, index, expected, value);
  }

  public static boolean casDouble(double[] array, int index, double expected, double value) {
    return DOUBLES.compareAndSet(array, index, expected, value);
  }

  public static boolean casRef(
      @Nullable Object[] array, int index, @Nullable Object expected, @Nullable Object value) {
    return REFS.compareAndSet(array, index, expected, value);
  }

  public static void addInt(int[] array, int index, int amount) {
    int unused = (int) INTS.getAndAdd(array, index, amount);
  }

  public static void addLong(long[] array, int index, long amount) {
    long unused = (long) LONGS.getAndAdd(array, index, amount);
  }

  /** Adds to an int in a cell, which must be sign-extended again if the sum wraps round. */
  public static void addIntCell(long[] cell, int index, int amount) {
    long sum = (long) LONGS.getAndAdd(cell, index, (long) amount) + amount;
    while (sum != (int) sum && !LONGS.compareAndSet(cell, index, sum, (long) (int) sum)) {
      sum = (long) LONGS.getVolatile(cell, index);
    }
  }

  /** Waits after a lost race, so that the winner keeps the cache line for a while. */
  public static void backOff(int failures) {
    WaitPolicy.backOff(failures);
  }
}
