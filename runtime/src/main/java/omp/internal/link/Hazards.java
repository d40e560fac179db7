package omp.internal.link;

import java.util.Set;
import omp.internal.team.Fork;
import org.jspecify.annotations.Nullable;

/** Races that only the values of a run can prove. A loop that has one runs on one thread. */
public final class Hazards {
  private static final Set<String> UNSAFE_COLLECTIONS =
      Set.of(
          "java.lang.StringBuilder",
          "java.util.ArrayDeque",
          "java.util.ArrayList",
          "java.util.EnumMap",
          "java.util.HashMap",
          "java.util.HashSet",
          "java.util.IdentityHashMap",
          "java.util.LinkedHashMap",
          "java.util.LinkedHashSet",
          "java.util.LinkedList",
          "java.util.PriorityQueue",
          "java.util.StringJoiner",
          "java.util.TreeMap",
          "java.util.TreeSet",
          "java.util.WeakHashMap");

  private Hazards() {}

  /** Returns whether the class is a collection or builder of the JDK that is not thread-safe. */
  public static boolean isUnsafe(String className) {
    return UNSAFE_COLLECTIONS.contains(className);
  }

  /** Tests a collection that iterations change with no guard. */
  public static void collection(Fork fork, String name, @Nullable Object changed) {
    if (changed != null && isUnsafe(changed.getClass().getName())) {
      fork.avoidRace(
          name,
          "is a collection that is not thread-safe, and iterations change it with no guard",
          "guard the call with 'critical' or 'ordered', or use a concurrent collection");
    }
  }

  /**
   * Tests an array that each iteration writes, against one that it uses {@code gap} elements away.
   * Both subscripts move by {@code stride} an iteration.
   */
  public static void overlap(
      Fork fork,
      String name,
      @Nullable Object changed,
      @Nullable Object other,
      long gap,
      long stride) {
    if (changed == other
        && changed != null
        && gap != 0
        && gap % stride == 0
        && Math.abs(gap / stride) < fork.trips()) {
      fork.avoidRace(
          name,
          "has an element that one iteration writes and another uses",
          "write the results to a second array, or use 'scan' or 'ordered doacross'");
    }
  }
}
