package omp.internal.link;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Access to a shared local, which lives in an array element. Values come first among the
 * parameters, because generated code has them on the stack already.
 *
 * <p>A local that a task shares has no cell until such a task is deferred. Until then only its own
 * thread can reach it, and the methods that take a null cell fall back on the local.
 */
public final class Cells {
  /** Apart, so that programs with no atomic update of a local do not link the handles. */
  private static final class Handles {
    static final VarHandle WORDS = MethodHandles.arrayElementVarHandle(long[].class);
    static final VarHandle REFS = MethodHandles.arrayElementVarHandle(Object[].class);
  }

  private Cells() {}

  public static long get(long local, long @Nullable [] cell, int index) {
    return cell == null ? local : cell[index];
  }

  public static @Nullable Object getRef(
      @Nullable Object local, @Nullable Object @Nullable [] cell, int index) {
    return cell == null ? local : cell[index];
  }

  public static void set(long bits, long @Nullable [] cell, int index) {
    if (cell != null) {
      cell[index] = bits;
    }
  }

  public static void setRef(@Nullable Object value, @Nullable Object @Nullable [] cell, int index) {
    if (cell != null) {
      cell[index] = value;
    }
  }

  /** The cell, made from the local if there is none yet. */
  public static long[] promote(long local, long @Nullable [] cell) {
    return cell != null ? cell : new long[] {local};
  }

  public static @Nullable Object[] promoteRef(
      @Nullable Object local, @Nullable Object @Nullable [] cell) {
    return cell != null ? cell : new @Nullable Object[] {local};
  }

  public static boolean swap(long expected, long bits, long @Nullable [] cell, int index) {
    return cell == null || Handles.WORDS.compareAndSet(cell, index, expected, bits);
  }

  public static boolean swapRef(
      @Nullable Object expected,
      @Nullable Object value,
      @Nullable Object @Nullable [] cell,
      int index) {
    return cell == null || Handles.REFS.compareAndSet(cell, index, expected, value);
  }
}
