package omp.internal.team;

import omp.internal.spi.Log;
import omp.internal.sync.Padded;
import org.jspecify.annotations.Nullable;

/** The clauses of one region. Only the caller touches them. */
public abstract class Request extends Padded {
  private static final int NO_BINDING = -1;

  /** Null while the fork is free. This reference keeps the team's weak handle alive. */
  @Nullable Site site;

  boolean condition;
  boolean league;
  int threads;
  int teams;
  int threadLimit;
  int binding;

  /** Thrown by the run rather than by the clause, so that the fork is always released. */
  @Nullable String badClause;

  boolean ranged;

  /** Whether nothing is promised about the loop that depends on the size of its team. */
  boolean anySize;

  /** Whether the shares, one after another, are the iterations in serial order. */
  boolean inSerialOrder;

  long from, to, chunk;
  int schedule;

  final void open(Site construct) {
    condition = true;
    league = false;
    threads = Sizing.UNSET;
    teams = Sizing.UNSET;
    threadLimit = Sizing.UNSET;
    binding = NO_BINDING;
    badClause = null;
    ranged = false;
    site = construct;
  }

  @SuppressWarnings("NullAway") // Asked only between prepare and release.
  public final Site site() {
    return site;
  }

  public final void when(boolean value) {
    condition = value;
  }

  public final void league() {
    league = true;
  }

  public final void numThreads(int value) {
    threads = positive("num_threads", value);
  }

  public final void numTeams(int value) {
    teams = positive("num_teams", value);
  }

  public final void threadLimit(int value) {
    threadLimit = positive("thread_limit", value);
  }

  public final void procBind(int ordinal) {
    binding = ordinal;
  }

  /** Says that the body is one loop, over the iterations from {@code first} up to {@code end}. */
  public final void range(
      long first,
      long end,
      int scheduleKind,
      long chunkSize,
      boolean sizeIsFree,
      boolean contiguous) {
    anySize = sizeIsFree;
    inSerialOrder = contiguous;
    ranged = true;
    from = first;
    to = end;
    schedule = scheduleKind;
    chunk = chunkSize;
  }

  /** Returns how many iterations the range has. */
  public final long trips() {
    return to - from;
  }

  /** Keeps the region on one thread, and says why once for its site. */
  public final void avoidRace(String variable, String cause, String fix) {
    Site construct = site();
    if (condition && !construct.warnedOfRace) {
      construct.warnedOfRace = true;
      String text =
          String.format(
              "%s runs on one thread, because '%s' %s. Fix: %s; shared(%2$s) lifts this check.",
              construct.describe(), variable, cause, fix);
      Log.warnOnce(text, text);
    }
    condition = false;
  }

  /** Makes the run fail, unless the value is at least 1. */
  public final void requirePositive(String what, long value) {
    if (value < 1) {
      badClause = tooSmall(what, value);
    }
  }

  static String tooSmall(String what, long value) {
    return what + " must be at least 1, but is " + value;
  }

  private int positive(String clause, int value) {
    requirePositive(clause, value);
    return value;
  }
}
