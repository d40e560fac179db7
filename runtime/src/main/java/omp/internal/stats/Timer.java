package omp.internal.stats;

import static omp.internal.stats.Activity.BARRIER;
import static omp.internal.stats.Activity.IDLE;
import static omp.internal.stats.Activity.LOCK;
import static omp.internal.stats.Activity.OVERHEAD;
import static omp.internal.stats.Activity.SERIAL;
import static omp.internal.stats.Activity.WORK;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The timers and then the plain values, named and ordered as libomp prints them. */
enum Timer {
  OMP_worker_thread_life(IDLE, "rgb(0.93,0.93,0.93)"),
  OMP_parallel(WORK, "rgb(0.18,0.55,0.34)"),
  OMP_parallel_overhead(OVERHEAD, "rgb(0.48,0.32,0.71)"),
  OMP_teams(WORK, "rgb(0.45,0.72,0.3)"),
  OMP_teams_overhead(OVERHEAD, "rgb(0.33,0.2,0.52)"),
  OMP_loop_static(WORK),
  OMP_loop_static_scheduling(OVERHEAD),
  OMP_loop_dynamic(WORK),
  OMP_loop_dynamic_scheduling(OVERHEAD),
  OMP_distribute(WORK),
  OMP_distribute_scheduling(OVERHEAD),
  OMP_critical(WORK),
  OMP_critical_wait(LOCK),
  OMP_single(WORK),
  OMP_sections(WORK),
  OMP_sections_overhead(OVERHEAD),
  OMP_master(WORK),
  OMP_masked(WORK),
  OMP_task_immediate(WORK),
  OMP_task_taskwait(WORK),
  OMP_task_taskyield(WORK),
  OMP_task_taskgroup(WORK),
  OMP_task_join_bar(WORK),
  OMP_task_plain_bar(WORK),
  OMP_taskloop_scheduling(OVERHEAD),
  OMP_plain_barrier(BARRIER, "rgb(0.8,0.25,0.2)"),
  OMP_idle(IDLE, "rgb(0.78,0.78,0.78)"),
  OMP_fork_barrier(OVERHEAD, "rgb(0.72,0.6,0.88)"),
  OMP_join_barrier(BARRIER, "rgb(0.95,0.62,0.15)"),
  OMP_serial(SERIAL, "rgb(0.35,0.53,0.75)"),
  // libomp has none of the next three, and counts their time as work.
  OMP_lock_wait(LOCK),
  OMP_task_wait(BARRIER),
  OMP_reduction(OVERHEAD),

  OMP_set_numthreads(WORK),
  OMP_PARALLEL_args(WORK),
  OMP_loop_static_iterations(WORK),
  OMP_loop_static_total_iterations(WORK),
  OMP_loop_dynamic_iterations(WORK),
  OMP_loop_dynamic_total_iterations(WORK),
  OMP_distribute_iterations(WORK);

  static final List<Timer> ALL = List.of(values());

  final Activity activity;

  /** The colour in ploticus, for the timers that libomp puts on its timeline; else null. */
  final @Nullable String plotColour;

  Timer(Activity activity) {
    this(activity, null);
  }

  Timer(Activity activity, @Nullable String plotColour) {
    this.activity = activity;
    this.plotColour = plotColour;
  }

  /** A plain value has no unit and no {@code Total_} row. */
  boolean isTime() {
    return compareTo(OMP_set_numthreads) < 0;
  }
}
