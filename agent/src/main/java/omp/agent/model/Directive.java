package omp.agent.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A directive that has a marker call in {@code omp.Omp}. */
public enum Directive {
  PARALLEL("parallel", "parallel", Shape.BLOCK, Leaf.PARALLEL),
  TEAMS("teams", "teams", Shape.BLOCK, Leaf.TEAMS),
  PARALLEL_SECTIONS(
      "parallel sections", "parallelSections", Shape.BLOCK, Leaf.PARALLEL, Leaf.SECTIONS),
  SECTIONS("sections", "sections", Shape.BLOCK, Leaf.SECTIONS),
  SECTION("section", "section", Shape.BLOCK, Leaf.SECTION),
  SINGLE("single", "single", Shape.BLOCK, Leaf.SINGLE),
  MASKED("masked", "masked", Shape.BLOCK, Leaf.MASKED),
  MASTER("master", "master", Shape.BLOCK, Leaf.MASTER),
  CRITICAL("critical", "critical", Shape.BLOCK, Leaf.CRITICAL),
  ATOMIC("atomic", "atomic", Shape.BLOCK, Leaf.ATOMIC),
  ATOMIC_UPDATE("atomic update", "atomicUpdate", Shape.BLOCK, Leaf.ATOMIC),
  ATOMIC_READ("atomic read", "atomicRead", Shape.BLOCK, Leaf.ATOMIC),
  ATOMIC_WRITE("atomic write", "atomicWrite", Shape.BLOCK, Leaf.ATOMIC),
  ATOMIC_CAPTURE("atomic capture", "atomicCapture", Shape.BLOCK, Leaf.ATOMIC),
  ATOMIC_COMPARE("atomic compare", "atomicCompare", Shape.BLOCK, Leaf.ATOMIC),
  ORDERED("ordered", "ordered", Shape.BLOCK, Leaf.ORDERED),
  TASK("task", "task", Shape.BLOCK, Leaf.TASK),
  TASKGROUP("taskgroup", "taskgroup", Shape.BLOCK, Leaf.TASKGROUP),
  FOR("for", "forLoop", Shape.LOOP, Leaf.FOR),
  PARALLEL_FOR("parallel for", "parallelFor", Shape.LOOP, Leaf.PARALLEL, Leaf.FOR),
  SIMD("simd", "simd", Shape.LOOP, Leaf.SIMD),
  LOOP("loop", "loop", Shape.LOOP, Leaf.LOOP),
  DISTRIBUTE("distribute", "distribute", Shape.LOOP, Leaf.DISTRIBUTE),
  TASKLOOP("taskloop", "taskloop", Shape.LOOP, Leaf.TASKLOOP),
  FOR_SIMD("for simd", "forSimd", Shape.LOOP, Leaf.FOR, Leaf.SIMD),
  PARALLEL_FOR_SIMD(
      "parallel for simd", "parallelForSimd", Shape.LOOP, Leaf.PARALLEL, Leaf.FOR, Leaf.SIMD),
  PARALLEL_LOOP("parallel loop", "parallelLoop", Shape.LOOP, Leaf.PARALLEL, Leaf.LOOP),
  DISTRIBUTE_SIMD("distribute simd", "distributeSimd", Shape.LOOP, Leaf.DISTRIBUTE, Leaf.SIMD),
  DISTRIBUTE_PARALLEL_FOR(
      "distribute parallel for",
      "distributeParallelFor",
      Shape.LOOP,
      Leaf.DISTRIBUTE,
      Leaf.PARALLEL,
      Leaf.FOR),
  DISTRIBUTE_PARALLEL_FOR_SIMD(
      "distribute parallel for simd",
      "distributeParallelForSimd",
      Shape.LOOP,
      Leaf.DISTRIBUTE,
      Leaf.PARALLEL,
      Leaf.FOR,
      Leaf.SIMD),
  TEAMS_DISTRIBUTE("teams distribute", "teamsDistribute", Shape.LOOP, Leaf.TEAMS, Leaf.DISTRIBUTE),
  TEAMS_DISTRIBUTE_SIMD(
      "teams distribute simd",
      "teamsDistributeSimd",
      Shape.LOOP,
      Leaf.TEAMS,
      Leaf.DISTRIBUTE,
      Leaf.SIMD),
  TEAMS_DISTRIBUTE_PARALLEL_FOR(
      "teams distribute parallel for",
      "teamsDistributeParallelFor",
      Shape.LOOP,
      Leaf.TEAMS,
      Leaf.DISTRIBUTE,
      Leaf.PARALLEL,
      Leaf.FOR),
  TEAMS_DISTRIBUTE_PARALLEL_FOR_SIMD(
      "teams distribute parallel for simd",
      "teamsDistributeParallelForSimd",
      Shape.LOOP,
      Leaf.TEAMS,
      Leaf.DISTRIBUTE,
      Leaf.PARALLEL,
      Leaf.FOR,
      Leaf.SIMD),
  TEAMS_LOOP("teams loop", "teamsLoop", Shape.LOOP, Leaf.TEAMS, Leaf.LOOP),
  TASKLOOP_SIMD("taskloop simd", "taskloopSimd", Shape.LOOP, Leaf.TASKLOOP, Leaf.SIMD),
  BARRIER("barrier", "barrier", Shape.STANDALONE, Leaf.BARRIER),
  FLUSH("flush", "flush", Shape.STANDALONE, Leaf.FLUSH),
  TASKWAIT("taskwait", "taskwait", Shape.STANDALONE, Leaf.TASKWAIT),
  TASKYIELD("taskyield", "taskyield", Shape.STANDALONE, Leaf.TASKYIELD),
  DOACROSS_SOURCE("ordered doacross(source)", "doacrossSource", Shape.STANDALONE, Leaf.DOACROSS),
  DOACROSS_SINK("ordered doacross(sink)", "doacrossSink", Shape.STANDALONE, Leaf.DOACROSS),
  SCAN_INCLUSIVE("scan inclusive", "scanInclusive", Shape.STANDALONE, Leaf.SCAN),
  SCAN_EXCLUSIVE("scan exclusive", "scanExclusive", Shape.STANDALONE, Leaf.SCAN),
  CANCEL_PARALLEL("cancel parallel", "cancelParallel", Shape.STANDALONE, Leaf.CANCEL),
  CANCEL_FOR("cancel for", "cancelFor", Shape.STANDALONE, Leaf.CANCEL),
  CANCEL_SECTIONS("cancel sections", "cancelSections", Shape.STANDALONE, Leaf.CANCEL),
  CANCEL_TASKGROUP("cancel taskgroup", "cancelTaskgroup", Shape.STANDALONE, Leaf.CANCEL),
  CANCELLATION_POINT_PARALLEL(
      "cancellation point parallel",
      "cancellationPointParallel",
      Shape.STANDALONE,
      Leaf.CANCELLATION_POINT),
  CANCELLATION_POINT_FOR(
      "cancellation point for", "cancellationPointFor", Shape.STANDALONE, Leaf.CANCELLATION_POINT),
  CANCELLATION_POINT_SECTIONS(
      "cancellation point sections",
      "cancellationPointSections",
      Shape.STANDALONE,
      Leaf.CANCELLATION_POINT),
  CANCELLATION_POINT_TASKGROUP(
      "cancellation point taskgroup",
      "cancellationPointTaskgroup",
      Shape.STANDALONE,
      Leaf.CANCELLATION_POINT);

  /** What a directive governs. */
  public enum Shape {
    BLOCK,
    LOOP,
    STANDALONE
  }

  private final String spelling;
  private final String marker;
  private final Shape shape;

  @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list.
  private final List<Leaf> leaves;

  Directive(String spelling, String marker, Shape shape, Leaf... leaves) {
    this.spelling = spelling;
    this.marker = marker;
    this.shape = shape;
    this.leaves = List.of(leaves);
  }

  /** The directive as a pragma spells it. */
  public String spelling() {
    return spelling;
  }

  /** The name of its method in {@code omp.Omp}. */
  public String marker() {
    return marker;
  }

  public Shape shape() {
    return shape;
  }

  /** The directives that it combines, outermost first. */
  public List<Leaf> leaves() {
    return leaves;
  }

  public boolean has(Leaf leaf) {
    return leaves.contains(leaf);
  }

  /** Whether the clause may stand on this directive. */
  public boolean takes(ClauseKind clause) {
    if (clause == ClauseKind.NOWAIT && has(Leaf.PARALLEL)) {
      return false;
    }
    for (Leaf leaf : leaves) {
      if (leaf.takes(clause)) {
        return true;
      }
    }
    return false;
  }

  /** The directive that a method of {@code omp.Omp} marks, or null for a routine. */
  public static @Nullable Directive ofMarker(String name) {
    for (Directive directive : values()) {
      if (directive.marker.equals(name)) {
        return directive;
      }
    }
    return null;
  }
}
