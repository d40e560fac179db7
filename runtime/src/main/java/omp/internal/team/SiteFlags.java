package omp.internal.team;

/** What the rewriter found out about a construct. The values are part of the class-file format. */
public final class SiteFlags {
  /**
   * The body calls only Omp, Math and small helpers, and touches no other class's static fields.
   */
  public static final int SELF_CONTAINED = 1;

  /** The body calls nothing but Math, so it cannot tell which thread runs it. */
  public static final int CALLS_NOTHING = 1 << 1;

  /** The body calls nothing and has no inner loop, so its iterations are short. */
  public static final int STRAIGHT = 1 << 2;

  /** The body needs a monitor that its method holds, so it must run on the caller. */
  public static final int SERIAL = 1 << 3;

  /** The loop deposits results. */
  public static final int RESULTS = 1 << 4;

  /** Each thread must get its iterations in increasing order. */
  public static final int MONOTONIC = 1 << 5;

  public static final int ORDERED = 1 << 6;
  public static final int DOACROSS = 1 << 7;
  public static final int SCAN = 1 << 8;
  public static final int CANCELLABLE = 1 << 9;

  /** There is a floating-point or declared reduction, whose result depends on the grouping. */
  public static final int ROUNDING = 1 << 10;

  /** There is a reduction that does not commute. */
  public static final int IN_ORDER = 1 << 11;

  /** The body deals its chunks out again, so it wants them whole. */
  public static final int UNSLICED = 1 << 12;

  /** A private copy can carry a value from one iteration to the next. */
  public static final int CARRIES_STATE = 1 << 13;

  /** There is a declared reduction, which may not commute. */
  public static final int DECLARED = 1 << 14;

  /** The block cannot tell how many threads run it. */
  public static final int ANY_TEAM_SIZE = 1 << 15;

  /** The outlined body runs the present slice, deposits its results, and returns. */
  public static final int BY_SLICE = 1 << 16;

  /** These bits are a hash of the values that the outlined body takes and hands back. */
  public static final int LAYOUT = -1 << 20;

  private SiteFlags() {}
}
