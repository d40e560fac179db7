package omp.internal.place;

import org.jspecify.annotations.Nullable;

/**
 * The seats of one team. Immutable, so a team that is kept between regions keeps it too.
 *
 * <pre>
 * caller: of(..) enter(0) ... leave()
 * worker:        enter(n) ...
 * </pre>
 */
public final class Seating {
  private final Seat parent;
  private final int clause;
  private final boolean league;
  private final Seat[] seats;

  private Seating(Seat parent, int clause, int size, boolean league) {
    this.parent = parent;
    this.clause = clause;
    this.league = league;
    seats = Here.PLACEMENT.seats(parent, clause, size, league).toArray(new Seat[0]);
  }

  /**
   * Returns the seating of the team that the calling thread is about to start.
   *
   * @param previous returned if it still fits
   * @param procBind the ordinal of the proc_bind clause, or -1
   */
  @SuppressWarnings("ReferenceEquality") // A parent that is kept has the same seat.
  public static Seating of(@Nullable Seating previous, int procBind, int size, boolean league) {
    Seat parent = Occupant.current().seat();
    boolean fits =
        previous != null
            && previous.parent == parent
            && previous.clause == procBind
            && previous.seats.length == size
            && previous.league == league;
    return previous != null && fits ? previous : new Seating(parent, procBind, size, league);
  }

  /** Moves the calling thread to its seat. There is no system call if it is already there. */
  public void enter(int threadNum) {
    Occupant.current().enter(seats[threadNum]);
  }

  /** Returns the caller, after the join, to where it was before the region. */
  public void leave() {
    Occupant.current().returnTo(parent);
  }
}
