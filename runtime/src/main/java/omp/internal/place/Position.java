package omp.internal.place;

/**
 * The numbers of a thread that an affinity format can show.
 *
 * @param ancestor the thread number one level up, or -1 outside any region
 */
public record Position(int level, int thread, int threads, int ancestor, int team, int teams) {
  /** The position of a thread outside any region. */
  static final Position OUTSIDE = new Position(0, 0, 1, -1, 0, 1);

  /** Returns the position of a member of the team, or the league, that this thread starts. */
  Position child(int number, int size, boolean league) {
    return league
        ? new Position(level, 0, 1, ancestor, number, size)
        : new Position(level + 1, number, size, thread, team, teams);
  }
}
