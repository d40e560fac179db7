package omp.internal.stats;

import omp.tool.WorkKind;
import org.jspecify.annotations.Nullable;

/** The counter and timers that each kind of shared work feeds. */
enum WorkNames {
  STATIC(
      Counter.OMP_LOOP_STATIC,
      Timer.OMP_loop_static,
      Timer.OMP_loop_static_scheduling,
      Timer.OMP_loop_static_iterations,
      Timer.OMP_loop_static_total_iterations),
  DYNAMIC(
      Counter.OMP_LOOP_DYNAMIC,
      Timer.OMP_loop_dynamic,
      Timer.OMP_loop_dynamic_scheduling,
      Timer.OMP_loop_dynamic_iterations,
      Timer.OMP_loop_dynamic_total_iterations),
  STEAL(
      Counter.OMP_LOOP_STATIC_STEAL,
      Timer.OMP_loop_dynamic,
      Timer.OMP_loop_dynamic_scheduling,
      Timer.OMP_loop_dynamic_iterations,
      Timer.OMP_loop_dynamic_total_iterations),
  DISTRIBUTE(
      Counter.OMP_DISTRIBUTE,
      Timer.OMP_distribute,
      Timer.OMP_distribute_scheduling,
      Timer.OMP_distribute_iterations,
      null),
  SECTIONS(Counter.OMP_SECTIONS, Timer.OMP_sections, Timer.OMP_sections_overhead, null, null),
  SINGLE(Counter.OMP_SINGLE, Timer.OMP_single, null, null, null),
  SINGLE_SKIPPED(null, Timer.OMP_single, null, null, null),
  TASKLOOP(Counter.OMP_TASKLOOP, Timer.OMP_taskloop_scheduling, null, null, null);

  final @Nullable Counter counter;
  final Timer timer;
  final @Nullable Timer scheduling;
  final @Nullable Timer iterations;
  final @Nullable Timer totalIterations;

  WorkNames(
      @Nullable Counter counter,
      Timer timer,
      @Nullable Timer scheduling,
      @Nullable Timer iterations,
      @Nullable Timer totalIterations) {
    this.counter = counter;
    this.timer = timer;
    this.scheduling = scheduling;
    this.iterations = iterations;
    this.totalIterations = totalIterations;
  }

  static WorkNames of(WorkKind kind) {
    return switch (kind) {
      case LOOP_STATIC -> STATIC;
      case LOOP_DYNAMIC, LOOP_GUIDED -> DYNAMIC;
      case LOOP_OTHER -> STEAL;
      case DISTRIBUTE -> DISTRIBUTE;
      case SECTIONS -> SECTIONS;
      case SINGLE_EXECUTOR -> SINGLE;
      case SINGLE_OTHER -> SINGLE_SKIPPED;
      case TASKLOOP -> TASKLOOP;
    };
  }
}
