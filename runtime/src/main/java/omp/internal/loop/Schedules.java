package omp.internal.loop;

/** A schedule is one kind, or-ed with at most one modifier. Kinds are those of omp_sched_t. */
public final class Schedules {
  public static final int DEFAULT = 0;
  public static final int STATIC = 1;
  public static final int DYNAMIC = 2;
  public static final int GUIDED = 3;
  public static final int AUTO = 4;
  public static final int RUNTIME = 5;

  /** Never in a class file: what the runtime makes of the default if shares may be stolen. */
  static final int BALANCED = 6;

  /** Nor this: the default for uneven iterations, if the split must be the same in every run. */
  static final int INTERLEAVED = 7;

  public static final int MONOTONIC = 1 << 4;
  public static final int NONMONOTONIC = 1 << 5;

  /** Stands for a chunk size, grain size or task count that the user did not give. */
  public static final long NO_CHUNK = Long.MIN_VALUE;

  private Schedules() {}
}
