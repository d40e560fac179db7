package omp;

import omp.internal.link.Regions;
import omp.internal.link.Unwoven;
import org.jspecify.annotations.Nullable;

/**
 * The directives as marker calls, to be called through {@link Omp}. The agent replaces each call;
 * the bodies here run only where it has not, and then give the one-thread result.
 *
 * <pre>
 * block      = try (var r = Omp.marker(clause, ...)) { statements }
 * loop       = Omp.marker(clause, ...); for (...) statement
 * standalone = Omp.marker(clause, ...);
 * </pre>
 *
 * Each clause is a call to a method of {@link Clause}, written inside the marker's parentheses.
 */
public abstract class OmpMarkers {
  OmpMarkers() {}

  /** Runs the block on every thread of a new team. */
  public static Region parallel(Clause... clauses) {
    return Unwoven.region();
  }

  /** Runs the block on the first thread of every team of a new league. */
  public static Region teams(Clause... clauses) {
    return Unwoven.region();
  }

  /** Deals the {@link #section} blocks inside this block to a new team. */
  public static Region parallelSections(Clause... clauses) {
    return Unwoven.region();
  }

  /** Deals the {@link #section} blocks inside this block to the current team. */
  public static Region sections(Clause... clauses) {
    return Unwoven.sharedBlock();
  }

  /** One unit of work, directly inside {@link #sections} or {@link #parallelSections}. */
  public static Region section() {
    return Unwoven.sharedBlock();
  }

  /** Runs the block on one thread; the others wait for it unless {@code nowait} is given. */
  public static Region single(Clause... clauses) {
    return Unwoven.sharedBlock();
  }

  /** Runs the block on thread 0, or on the thread that {@code filter} names. Nobody waits. */
  public static Region masked(Clause... clauses) {
    return Unwoven.sharedBlock();
  }

  /** Runs the block on thread 0. Nobody waits. */
  public static Region master() {
    return Unwoven.sharedBlock();
  }

  /** Runs the block while no other thread of the JVM is in an unnamed critical block. */
  public static Region critical() {
    return Unwoven.critical("");
  }

  /** Runs the block while no other thread is in a critical block of this constant name. */
  public static Region critical(String name) {
    return Unwoven.critical(name);
  }

  /** Makes the update of one variable, field or array element in the block indivisible. */
  public static Region atomic() {
    return Unwoven.atomic();
  }

  /** The same as {@link #atomic}. */
  public static Region atomicUpdate() {
    return Unwoven.atomic();
  }

  /** Reads one location, ordered with every other atomic access. */
  public static Region atomicRead() {
    return Unwoven.atomic();
  }

  /** Writes one location, ordered with every other atomic access. */
  public static Region atomicWrite() {
    return Unwoven.atomic();
  }

  /** Updates one location and keeps its old or new value, indivisibly. */
  public static Region atomicCapture() {
    return Unwoven.atomic();
  }

  /** Tests one location and updates it if the test holds, indivisibly. */
  public static Region atomicCompare() {
    return Unwoven.atomic();
  }

  /** Runs the block in the order of the iterations of the enclosing {@code ordered} loop. */
  public static Region ordered() {
    return Unwoven.block();
  }

  /** Makes the block a task, which any thread of the team may run, now or later. */
  public static Region task(Clause... clauses) {
    return Unwoven.block();
  }

  /** Waits, at the end of the block, for the tasks made in it and all their descendants. */
  public static Region taskgroup(Clause... clauses) {
    return Unwoven.taskgroup();
  }

  /** Deals the iterations of the next loop to a new team. */
  public static void parallelFor(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Deals the iterations of the next loop to the current team: the {@code for} directive. */
  public static void forLoop(Clause... clauses) {
    Unwoven.sharedLoop();
  }

  /** Lets iterations of the next loop run together in vector lanes. */
  public static void simd(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Deals the next loop to the current team or league, if there is one to deal it to. */
  public static void loop(Clause... clauses) {
    Unwoven.sharedLoop();
  }

  /** Deals the iterations of the next loop to the teams of the league. */
  public static void distribute(Clause... clauses) {
    Unwoven.sharedLoop();
  }

  /** Splits the next loop into tasks. */
  public static void taskloop(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Applies {@code for simd} to the next loop. */
  public static void forSimd(Clause... clauses) {
    Unwoven.sharedLoop();
  }

  /** Applies {@code parallel for simd} to the next loop. */
  public static void parallelForSimd(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Applies {@code parallel loop} to the next loop. */
  public static void parallelLoop(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Applies {@code distribute simd} to the next loop. */
  public static void distributeSimd(Clause... clauses) {
    Unwoven.sharedLoop();
  }

  /** Applies {@code distribute parallel for} to the next loop. */
  public static void distributeParallelFor(Clause... clauses) {
    Unwoven.sharedLoop();
  }

  /** Applies {@code distribute parallel for simd} to the next loop. */
  public static void distributeParallelForSimd(Clause... clauses) {
    Unwoven.sharedLoop();
  }

  /** Applies {@code teams distribute} to the next loop. */
  public static void teamsDistribute(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Applies {@code teams distribute simd} to the next loop. */
  public static void teamsDistributeSimd(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Applies {@code teams distribute parallel for} to the next loop. */
  public static void teamsDistributeParallelFor(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Applies {@code teams distribute parallel for simd} to the next loop. */
  public static void teamsDistributeParallelForSimd(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Applies {@code teams loop} to the next loop. */
  public static void teamsLoop(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Applies {@code taskloop simd} to the next loop. */
  public static void taskloopSimd(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Waits for every thread of the team, and for every task that they made. */
  public static void barrier() {
    Unwoven.barrier();
  }

  /** Orders the memory accesses before it with those after it, as a spin-wait needs. */
  public static void flush() {
    Regions.flush();
  }

  /** Waits for the children of the current task, or those that {@code depend} clauses select. */
  public static void taskwait(Clause... clauses) {
    Unwoven.taskwait();
  }

  /** Lets the thread run another task. */
  public static void taskyield() {
    Unwoven.nothing();
  }

  /** In an {@code ordered(n)} loop, releases the iterations that wait for this one. */
  public static void doacrossSource() {
    Unwoven.nothing();
  }

  /** In an {@code ordered(n)} loop, waits for the iteration whose counters have these values. */
  public static void doacrossSink(long... counters) {
    Unwoven.nothing();
  }

  /** Ends the input phase of a scan; the code after it sees this iteration's input too. */
  public static void scanInclusive(@Nullable Object variable, @Nullable Object... more) {
    Unwoven.nothing();
  }

  /** Starts the input phase of a scan; the code before it sees the earlier iterations only. */
  public static void scanExclusive(@Nullable Object variable, @Nullable Object... more) {
    Unwoven.nothing();
  }

  /** Cancels the enclosing region, if {@code OMP_CANCELLATION} is on. */
  public static void cancelParallel(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Leaves the enclosing region after a {@link #cancelParallel} on any thread. */
  public static void cancellationPointParallel() {
    Unwoven.nothing();
  }

  /** Cancels the enclosing loop, if {@code OMP_CANCELLATION} is on. */
  public static void cancelFor(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Leaves the enclosing loop after a {@link #cancelFor} on any thread. */
  public static void cancellationPointFor() {
    Unwoven.nothing();
  }

  /** Cancels the enclosing sections, if {@code OMP_CANCELLATION} is on. */
  public static void cancelSections(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Leaves the enclosing sections after a {@link #cancelSections} on any thread. */
  public static void cancellationPointSections() {
    Unwoven.nothing();
  }

  /** Cancels the enclosing task group, if {@code OMP_CANCELLATION} is on. */
  public static void cancelTaskgroup(Clause... clauses) {
    Unwoven.nothing();
  }

  /** Leaves the enclosing task group after a {@link #cancelTaskgroup} on any thread. */
  public static void cancellationPointTaskgroup() {
    Unwoven.nothing();
  }
}
