package omp.internal.team;

import java.lang.invoke.MethodHandle;
import java.lang.ref.WeakReference;
import omp.internal.hook.Location;
import org.jspecify.annotations.Nullable;

/**
 * One construct in the user's code, and what the runtime has learnt about it. The learnt fields are
 * hints that any thread writes without ordering, and only on a change, so the object stays in every
 * cache.
 */
public final class Site extends Location {

  /** Until a site has forked this often, every share runs on its own thread. */
  private static final int EARLY_FORKS = 16;

  private static final float UNMEASURED = 1e9f;

  private final int flags;
  private final @Nullable MethodHandle body;

  /** What a team holds between regions, so that it keeps no class of the caller alive. */
  final WeakReference<Site> handle = new WeakReference<>(this);

  /** Whether the directive names {@code simd}, {@code parallel} and {@code sections}. */
  public final boolean simd, parallel, sections;

  private int forks;
  private float nanosPerIteration = UNMEASURED;

  /** Whether a region from here has deferred a task. */
  boolean defersTasks;

  /** Whether a run from here has been kept on one thread to avoid a race. */
  boolean warnedOfRace;

  /** Whether an iteration has asked which thread runs it, or how many there are. */
  public boolean observesThreads;

  /** Whether a fork from here was seen outside every static initialiser. */
  boolean seenOutsideInitialiser;

  public Site(
      String directive,
      int flags,
      String file,
      String method,
      int line,
      @Nullable MethodHandle body) {
    super(directive, file, method, line);
    this.flags = flags;
    this.body = body;
    this.simd = directive.contains("simd");
    this.parallel = directive.contains("parallel");
    this.sections = directive.contains("sections");
  }

  /** Returns whether any of the flags is set. */
  public boolean has(int someFlags) {
    return (flags & someFlags) != 0;
  }

  /** Returns the flags that say how the outlined method is called. */
  public int convention() {
    return flags & (SiteFlags.LAYOUT | SiteFlags.BY_SLICE);
  }

  /** Returns the outlined method, of type (member, long[], Object[]) void. */
  public MethodHandle body() {
    if (body == null) {
      throw new IllegalStateException(describe() + " has no outlined body");
    }
    return body;
  }

  boolean isEarly() {
    return forks < EARLY_FORKS;
  }

  void countFork() {
    if (isEarly()) {
      forks++;
    }
  }

  /** Returns the expected cost of an iteration; a second, until one has been measured. */
  public float nanosPerIteration() {
    return nanosPerIteration;
  }

  public boolean isMeasured() {
    return nanosPerIteration != UNMEASURED;
  }

  /** Shares may differ, so a measurement moves the estimate only half of the way. */
  public void recordCost(long nanos, long iterations) {
    float measured = Math.max(nanos, 1) / (float) iterations;
    if (measured < nanosPerIteration * 0.7f || measured > nanosPerIteration * 1.4f) {
      nanosPerIteration = isMeasured() ? (nanosPerIteration + measured) / 2 : measured;
    }
  }

  /** Throws unless a clause's count is at least 1, or is the mark of one that was not given. */
  public void requireCount(String what, long count) {
    if (count < 1 && count != Long.MIN_VALUE) {
      throw new IllegalArgumentException(describe() + ": " + Request.tooSmall(what, count));
    }
  }

  /** Returns the start of a message about this construct. */
  public String describe() {
    return file + ":" + line + ": " + directive.replace('_', ' ');
  }
}
