package omp.internal.reduce;

import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Element-wise reductions on primitive arrays of any rank. Rows may be ragged or null. */
final class Elements {
  private Elements() {}

  /** Returns a new array of the same shape, filled with the operator's identity. */
  static Object identity(int ordinal, Object outer) {
    Class<?> component = outer.getClass().getComponentType();
    Object fresh = Array.newInstance(component, Array.getLength(outer));
    if (outer instanceof Object[] rows) {
      for (int i = 0; i < rows.length; i++) {
        ((Object[]) fresh)[i] = rows[i] == null ? null : identity(ordinal, rows[i]);
      }
      return fresh;
    }
    long bits =
        Operators.identity(
            Operators.code(Operator.values()[ordinal], component.descriptorString().charAt(0)));
    if (bits != 0) {
      fill(fresh, bits);
    }
    return fresh;
  }

  private static void fill(Object array, long bits) {
    if (array instanceof double[] a) {
      Arrays.fill(a, Double.longBitsToDouble(bits));
    } else if (array instanceof float[] a) {
      Arrays.fill(a, Float.intBitsToFloat((int) bits));
    } else if (array instanceof long[] a) {
      Arrays.fill(a, bits);
    } else if (array instanceof int[] a) {
      Arrays.fill(a, (int) bits);
    } else if (array instanceof short[] a) {
      Arrays.fill(a, (short) bits);
    } else if (array instanceof char[] a) {
      Arrays.fill(a, (char) bits);
    } else if (array instanceof byte[] a) {
      Arrays.fill(a, (byte) bits);
    } else {
      Arrays.fill((boolean[]) array, true);
    }
  }

  /** Combines the second array into the first. */
  static void combine(int ordinal, @Nullable Object into, @Nullable Object from) {
    if (into instanceof Object[] a && from instanceof Object[] b) {
      for (int i = 0; i < a.length; i++) {
        combine(ordinal, a[i], b[i]);
      }
    } else if (ordinal != Operators.SUM || !add(into, from)) {
      combineEach(ordinal, into, from);
    }
  }

  /** The common sums, in loops that the JIT vectorises. */
  private static boolean add(@Nullable Object into, @Nullable Object from) {
    if (into instanceof int[] a && from instanceof int[] b) {
      for (int i = 0; i < a.length; i++) {
        a[i] += b[i];
      }
    } else if (into instanceof long[] a && from instanceof long[] b) {
      for (int i = 0; i < a.length; i++) {
        a[i] += b[i];
      }
    } else if (into instanceof double[] a && from instanceof double[] b) {
      for (int i = 0; i < a.length; i++) {
        a[i] += b[i];
      }
    } else {
      return false;
    }
    return true;
  }

  private static void combineEach(int ordinal, @Nullable Object into, @Nullable Object from) {
    if (into instanceof double[] a && from instanceof double[] b) {
      for (int i = 0; i < a.length; i++) {
        a[i] = Operators.floating(ordinal, a[i], b[i]);
      }
    } else if (into instanceof float[] a && from instanceof float[] b) {
      for (int i = 0; i < a.length; i++) {
        a[i] = (float) Operators.floating(ordinal, a[i], b[i]);
      }
    } else if (into instanceof long[] a && from instanceof long[] b) {
      for (int i = 0; i < a.length; i++) {
        a[i] = Operators.integral(ordinal, a[i], b[i]);
      }
    } else if (into instanceof int[] a && from instanceof int[] b) {
      for (int i = 0; i < a.length; i++) {
        a[i] = (int) Operators.integral(ordinal, a[i], b[i]);
      }
    } else if (into instanceof short[] a && from instanceof short[] b) {
      for (int i = 0; i < a.length; i++) {
        a[i] = (short) Operators.integral(ordinal, a[i], b[i]);
      }
    } else if (into instanceof char[] a && from instanceof char[] b) {
      for (int i = 0; i < a.length; i++) {
        a[i] = (char) Operators.integral(ordinal, a[i], b[i]);
      }
    } else if (into instanceof byte[] a && from instanceof byte[] b) {
      for (int i = 0; i < a.length; i++) {
        a[i] = (byte) Operators.integral(ordinal, a[i], b[i]);
      }
    } else if (into instanceof boolean[] a && from instanceof boolean[] b) {
      for (int i = 0; i < a.length; i++) {
        a[i] = Operators.integral(ordinal, a[i] ? 1 : 0, b[i] ? 1 : 0) != 0;
      }
    }
  }
}
