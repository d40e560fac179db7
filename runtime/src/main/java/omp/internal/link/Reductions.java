package omp.internal.link;

import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import omp.internal.reduce.BuiltIn;
import omp.internal.reduce.Declared;
import omp.internal.reduce.Operators;
import omp.internal.reduce.Reducer;
import omp.internal.reduce.Results;
import omp.internal.sync.Mutex;
import org.jspecify.annotations.Nullable;

/** Reductions and last values. Primitives travel as bits, with the codes of {@link Operators}. */
public final class Reductions {
  private Reductions() {}

  public static long combine(int operator, long earlier, long later) {
    return Operators.combine(operator, earlier, later);
  }

  public static @Nullable Object combineRef(
      Reducer reducer, @Nullable Object earlier, @Nullable Object later) {
    return reducer.combine(earlier, later);
  }

  public static Reducer builtIn(int ordinal) {
    return BuiltIn.of(ordinal);
  }

  public static Reducer declared(Supplier<?> identity, BinaryOperator<@Nullable Object> combiner) {
    return Declared.of(identity, combiner);
  }

  public static Reducer declaredFrom(
      UnaryOperator<@Nullable Object> identity, BinaryOperator<@Nullable Object> combiner) {
    return Declared.from(identity, combiner);
  }

  public static @Nullable Object identity(Reducer reducer, @Nullable Object outer) {
    return reducer.identity(outer);
  }

  public static void deposit(Results results, int slot, int operator, long bits) {
    results.deposit(slot, operator, bits);
  }

  public static long withdraw(Results results, int slot, long identity) {
    return results.withdraw(slot, identity);
  }

  public static @Nullable Object withdrawRef(
      Results results, int slot, Reducer reducer, @Nullable Object outer) {
    return results.withdrawRef(slot, reducer, outer);
  }

  public static void depositRef(
      Results results, int slot, Reducer reducer, @Nullable Object value) {
    results.depositRef(slot, reducer, value);
  }

  public static void depositLast(Results results, int slot, long stamp, long bits) {
    results.depositLast(slot, stamp, bits, null);
  }

  public static void depositLastRef(Results results, int slot, long stamp, @Nullable Object value) {
    results.depositLast(slot, stamp, 0, value);
  }

  public static boolean assigned(Results totals, int slot) {
    return totals.isAssigned(slot);
  }

  public static long total(Results totals, int slot, long outer) {
    return totals.total(slot, outer);
  }

  public static @Nullable Object totalRef(Results totals, int slot, @Nullable Object outer) {
    return totals.totalRef(slot, outer);
  }

  /** Combines a result into a shared local, which others may be combining into too. */
  public static void absorb(int operator, long[] cell, int index, long bits) {
    for (int failures = 1; ; failures++) {
      long seen = cell[index];
      if (Cells.swap(seen, Operators.combine(operator, seen, bits), cell, index)) {
        return;
      }
      Atomics.backOff(failures);
    }
  }

  /** Returns the lock under which results go into anything else that others can reach. */
  public static Mutex absorbLock() {
    return Mutex.REDUCTIONS;
  }
}
