package omp.internal.team;

import omp.internal.sync.Line;

/** The workers that sit in one team. While the team is idle, the pool may take them away. */
final class Crew {
  static final int IDLE = 0;
  static final int BUSY = 1;

  final Team team;

  /** The caller claims it for a region, and the pool for as long as it takes to strip the team. */
  final Line state = Line.create();

  /** Seats 1 to this have a worker. Written under the pool's lock by whoever holds the state. */
  int workers;

  /** How many of them the last region used. Written like {@link #workers}. */
  int active;

  Crew(Team team) {
    this.team = team;
  }

  boolean claim() {
    return state.compareAndSet(IDLE, BUSY);
  }

  boolean isIdle() {
    return state.value == IDLE;
  }
}
