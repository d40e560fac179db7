package omp.internal.hook;

import org.jspecify.annotations.Nullable;

/** The switch that guards every call of {@link Events}, and the calls that need no guard. */
public final class Hooks {
  /** Whether statistics or a tool may be listening. Constant, so guarded calls vanish when off. */
  public static final boolean ON = Boolean.getBoolean("kmp.stats");

  private Hooks() {}

  /** Returns the team size that a rule sets for the region at {@code site}, or 0. */
  public static int teamSize(Location site) {
    return 0;
  }

  /** Announces a region; returns its token, or null if nobody listens. */
  public static @Nullable Object parallelBegin(Location site, int requested, boolean league) {
    return null;
  }

  /** Ends a region for which {@link #parallelBegin} gave a token. */
  public static void parallelEnd(Object region, int teamSize) {}

  /** A worker that was parked has work again. */
  public static void workerWoke() {}
}
