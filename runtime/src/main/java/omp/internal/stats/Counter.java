package omp.internal.stats;

/** The counters, named and ordered as libomp prints them. */
enum Counter {
  OMP_PARALLEL,
  OMP_NESTED_PARALLEL,
  OMP_LOOP_STATIC,
  OMP_LOOP_STATIC_STEAL,
  OMP_LOOP_DYNAMIC,
  OMP_DISTRIBUTE,
  OMP_BARRIER,
  OMP_CRITICAL,
  OMP_SINGLE,
  OMP_SECTIONS,
  OMP_MASTER,
  OMP_MASKED,
  OMP_TEAMS,
  OMP_set_lock,
  OMP_test_lock,
  REDUCE_wait,
  REDUCE_nowait,
  OMP_TASKYIELD,
  OMP_TASKLOOP,
  TASK_executed,
  TASK_cancelled,
  TASK_stolen
}
