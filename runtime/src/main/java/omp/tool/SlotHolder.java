package omp.tool;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Something on which tools keep data. The data lives as long as its holder. */
public abstract class SlotHolder {
  private static final @Nullable Object[] EMPTY = {};

  /** Written under this object's monitor. Readers are ordered by the runtime's forks and joins. */
  private @Nullable Object[] values = EMPTY;

  SlotHolder() {}

  /** Returns what was last stored under {@code slot}, or null. */
  @SuppressWarnings("unchecked") // set() stores only a T under a Slot<T>.
  public final <T> @Nullable T get(Slot<T> slot) {
    @Nullable Object[] current = values;
    return slot.index < current.length ? (T) current[slot.index] : null;
  }

  /** Stores a value, which every thread that later gets a callback for this holder sees. */
  public final synchronized <T> void set(Slot<T> slot, @Nullable T value) {
    if (slot.index >= values.length) {
      values = Arrays.copyOf(values, slot.index + 1);
    }
    values[slot.index] = value;
  }
}
