package omp;

import java.util.concurrent.CompletionStage;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The clauses of marker calls. A clause takes the variable itself: a local, a parameter, a static
 * field or a field of {@code this}. The agent reads the calls from the bytecode and removes them,
 * so a clause holds no state.
 */
public final class Clause {
  private static final Clause INSTANCE = new Clause();

  private Clause() {}

  /** {@code if}: the construct runs on one thread, or at once, unless the condition holds. */
  public static Clause when(boolean condition) {
    return INSTANCE;
  }

  /** The size of the new team. */
  public static Clause numThreads(int threads) {
    return INSTANCE;
  }

  /** How the new team is placed; the policy is one of the constants, written out. */
  public static Clause procBind(ProcBind policy) {
    return INSTANCE;
  }

  /** The size of the new league. */
  public static Clause numTeams(int teams) {
    return INSTANCE;
  }

  /** The most threads that each team of the league may use. */
  public static Clause threadLimit(int threads) {
    return INSTANCE;
  }

  /** The thread that runs a {@code masked} block. */
  public static Clause filter(int thread) {
    return INSTANCE;
  }

  /** Drops the barrier at the end of the construct. */
  public static Clause nowait() {
    return INSTANCE;
  }

  /** Deals iterations in turn, as OpenMP lays down. */
  public static Clause staticSchedule() {
    return INSTANCE;
  }

  /** Deals iterations in turn, as OpenMP lays down, in chunks of this size. */
  public static Clause staticSchedule(long chunk) {
    return INSTANCE;
  }

  /** Deals iterations to whichever thread is free. */
  public static Clause dynamic() {
    return INSTANCE;
  }

  /** Deals iterations to whichever thread is free, in chunks of this size. */
  public static Clause dynamic(long chunk) {
    return INSTANCE;
  }

  /** Deals shrinking runs of iterations to whichever thread is free. */
  public static Clause guided() {
    return INSTANCE;
  }

  /** Deals shrinking runs of iterations to whichever thread is free, in chunks of this size. */
  public static Clause guided(long chunk) {
    return INSTANCE;
  }

  /** Deals iterations to the teams of the league in turn. */
  public static Clause distSchedule() {
    return INSTANCE;
  }

  /** Deals iterations to the teams of the league in turn, in chunks of this size. */
  public static Clause distSchedule(long chunk) {
    return INSTANCE;
  }

  /** Leaves the schedule to the runtime. */
  public static Clause auto() {
    return INSTANCE;
  }

  /** Takes the schedule from {@code OMP_SCHEDULE} or {@code Omp.setSchedule}. */
  public static Clause runtime() {
    return INSTANCE;
  }

  /** Each thread gets its chunks in increasing order. */
  public static Clause monotonic() {
    return INSTANCE;
  }

  /** A thread may get its chunks in any order. */
  public static Clause nonmonotonic() {
    return INSTANCE;
  }

  /** Deals out this constant number of nested loops as one. */
  public static Clause collapse(int loops) {
    return INSTANCE;
  }

  /** The loop has {@code ordered} blocks. */
  public static Clause ordered() {
    return INSTANCE;
  }

  /** This constant number of nested loops have doacross dependences. */
  public static Clause ordered(int loops) {
    return INSTANCE;
  }

  /** Iterations this constant distance apart, or more, may depend on each other. */
  public static Clause safelen(int iterations) {
    return INSTANCE;
  }

  /** The preferred, constant number of vector lanes. */
  public static Clause simdlen(int lanes) {
    return INSTANCE;
  }

  /** Every local that the construct uses must be named in a clause. */
  public static Clause defaultNone() {
    return INSTANCE;
  }

  /** Locals that no clause names are shared. */
  public static Clause defaultShared() {
    return INSTANCE;
  }

  /** Locals that no clause names are private. */
  public static Clause defaultPrivate() {
    return INSTANCE;
  }

  /** Locals that no clause names are firstprivate. */
  public static Clause defaultFirstprivate() {
    return INSTANCE;
  }

  /** All threads use the one variable, and the race checks on it are lifted. */
  public static Clause shared(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** {@code private}: each thread has its own copy. */
  public static Clause privates(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** Each thread has its own copy, which starts with the outer value. */
  public static Clause firstprivate(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** Each thread has its own copy; the value assigned last in serial order is kept. */
  public static Clause lastprivate(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** Each thread's copy of a {@link ThreadPrivate} field starts with the caller's value. */
  public static Clause copyin(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** After {@code single}, every thread gets the value of the thread that ran it. */
  public static Clause copyprivate(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** The variable grows by one in each iteration. */
  public static Clause linear(long variable) {
    return INSTANCE;
  }

  /** The variable grows by {@code step} in each iteration. */
  public static Clause linear(long variable, long step) {
    return INSTANCE;
  }

  /** A reduction with {@code +}. */
  public static Clause sum(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** A reduction with {@code *}. */
  public static Clause product(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** A reduction with {@code &}. */
  public static Clause bitAnd(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** A reduction with {@code |}. */
  public static Clause bitOr(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** A reduction with {@code ^}. */
  public static Clause bitXor(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** A reduction with {@code &&}. */
  public static Clause and(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** A reduction with {@code ||}. */
  public static Clause or(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** A reduction with {@code min}. */
  public static Clause min(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** A reduction with {@code max}. */
  public static Clause max(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** A reduction of any type. The combiner may change and return its first argument. */
  // S makes the compiler take T from the variable alone, so that ArrayList::new fits a List<Foo>.
  public static <T, S extends Supplier<T>> Clause reduction(
      @Nullable T variable, S identity, BinaryOperator<T> combiner) {
    return INSTANCE;
  }

  /** As {@link #reduction}, where the identity depends on the outer value. */
  public static <T> Clause reductionFrom(
      @Nullable T variable, UnaryOperator<T> identity, BinaryOperator<T> combiner) {
    return INSTANCE;
  }

  /** Makes a reduction a scan: {@code inscan(sum(x))}. */
  public static Clause inscan(Clause reduction) {
    return INSTANCE;
  }

  /** Makes a reduction one that tasks can join: {@code taskReduction(sum(x))}. */
  public static Clause taskReduction(Clause reduction) {
    return INSTANCE;
  }

  /** Joins a task to an enclosing task reduction: {@code inReduction(sum(x))}. */
  public static Clause inReduction(Clause reduction) {
    return INSTANCE;
  }

  /** The task runs after earlier siblings that write these variables, elements or objects. */
  public static Clause dependIn(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /**
   * The task runs after earlier siblings that read or write these variables, elements or objects.
   */
  public static Clause dependOut(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /**
   * The task runs after earlier siblings that read or write these variables, elements or objects.
   */
  public static Clause dependInout(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /**
   * The task runs apart from, but in any order with, siblings that say the same of these variables,
   * elements or objects.
   */
  public static Clause dependMutexinoutset(@Nullable Object variable, @Nullable Object... more) {
    return INSTANCE;
  }

  /** {@code final}: if the condition holds, every descendant of the task runs at once. */
  public static Clause finalWhen(boolean condition) {
    return INSTANCE;
  }

  /** Lets an undeferred task use its parent's variables. This runtime never does. */
  public static Clause mergeable() {
    return INSTANCE;
  }

  /** Lets the task move between threads. This runtime never moves one. */
  public static Clause untied() {
    return INSTANCE;
  }

  /** Prefers the task to those of lower priority, up to {@code OMP_MAX_TASK_PRIORITY}. */
  public static Clause priority(int priority) {
    return INSTANCE;
  }

  /** The task is complete only once the event is fulfilled too. */
  public static Clause detach(OmpEvent event) {
    return INSTANCE;
  }

  /** The task is complete only once the stage is complete too. */
  public static Clause detach(CompletionStage<?> event) {
    return INSTANCE;
  }

  /** The least number of iterations in each task of a {@code taskloop}. */
  public static Clause grainsize(long iterations) {
    return INSTANCE;
  }

  /** The number of tasks that a {@code taskloop} makes. */
  public static Clause numTasks(long tasks) {
    return INSTANCE;
  }

  /** A {@code taskloop} does not wait for its tasks. */
  public static Clause nogroup() {
    return INSTANCE;
  }
}
