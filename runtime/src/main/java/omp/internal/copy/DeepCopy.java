package omp.internal.copy;

import java.lang.reflect.Array;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies an array with all that it holds, or one object in the way that its class offers. */
public final class DeepCopy {
  private DeepCopy() {}

  /**
   * Returns the copy.
   *
   * @param required whether to throw, rather than share, a mutable object that cannot be copied
   */
  public static @Nullable Object of(@Nullable Object original, boolean required) {
    if (original instanceof Object[] elements) {
      return ofElements(elements, new IdentityHashMap<>());
    } else if (original == null) {
      return null;
    } else if (!original.getClass().isArray()) {
      return Copier.of(original.getClass()).copy(original, required);
    }
    int length = Array.getLength(original);
    Object copy = Array.newInstance(original.getClass().getComponentType(), length);
    System.arraycopy(original, 0, copy, 0, length);
    return copy;
  }

  /** Elements that are the same object stay so, which also ends the copy of a cycle. */
  private static Object ofElements(
      @Nullable Object[] elements, Map<Object, @Nullable Object> copies) {
    @Nullable Object[] copy = elements.clone();
    copies.put(elements, copy);
    for (int i = 0; i < copy.length; i++) {
      Object element = copy[i];
      Object known = element == null ? null : copies.get(element);
      if (known != null) {
        copy[i] = known;
      } else if (element != null) {
        copy[i] = element instanceof Object[] row ? ofElements(row, copies) : of(element, false);
        if (copy[i] != element) {
          copies.put(element, copy[i]);
        }
      }
    }
    return copy;
  }
}
