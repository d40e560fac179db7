package omp.internal.team;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Objects;
import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.place.Seating;
import omp.internal.sync.Line;
import omp.internal.sync.Padded;
import org.jspecify.annotations.Nullable;

/**
 * What the threads of a region share. One team serves all the regions that its parent starts.
 *
 * <p>The plain fields describe the region. The caller writes them before the fork, and only those
 * that differ from the last region's, so in a steady state they stay in every worker's cache.
 */
public final class Team extends Padded {
  private static final int MOST_SUPPRESSED = 64;
  private static final int WAKES_PER_TASK = 2;

  static {
    // If these were first needed where the stack is full, their classes would fail for good.
    Objects.requireNonNull(Cancelled.INSTANCE);
  }

  /** The member that starts this team's regions; null for a thread's own outermost team. */
  public final @Nullable Member parent;

  /** How many regions and leagues enclose the members, this one included. */
  public final int depth;

  private final Member.Factory factory;

  /** Replaced by a longer one under the pool's lock. Idle workers read it at any time. */
  volatile Seat[] seats;

  int size = 1;
  boolean league;

  /** Whether the region is plain code between two markers, which no fork surrounds. */
  boolean unwoven;

  int level;
  int activeLevel;

  /** The nearest enclosing team that has several threads, whose failure stops this one too. */
  @Nullable Team outer;

  Controls controls = Controls.INITIAL;

  /** What the controls were derived from, and for which level. */
  @Nullable Controls controlsFrom;

  int controlsLevel;

  @Nullable WeakReference<Site> site;

  /** The caller's context class loader; null stands for the one that idle workers have. */
  @Nullable WeakReference<ClassLoader> loader;

  @Nullable Seating seating;
  @Nullable Object toolRegion;

  /** The captured values and shared cells. */
  public long[] words = {};

  public @Nullable Object[] refs = {};

  /** Whether the region is one loop over {@code [from, to)}. */
  public boolean ranged;

  public long from, to, chunk;
  public int schedule;

  /** Null in a team of one. */
  @Nullable Barrier barrier;

  /** Whether the region failed or something in it was cancelled. Set by anyone, cleared by join. */
  public volatile boolean stopping;

  /** The first exception. Set before {@link #stopping}, as are the next two. */
  public volatile @Nullable Throwable failure;

  private volatile boolean cancelled;

  /** One more than the construct count of the last cancelled loop; 0 for none. */
  private volatile long cancelledLoop;

  /** The region's epoch once it has deferred a task, else 0. */
  volatile long taskEpoch;

  /** Counts the workers that have finished their share and come back to run a task. */
  final Line helpers = Line.create();

  /** Set by a thread that goes to sleep; cleared by a waker that finds no sleeper. */
  volatile boolean drowsy;

  Team(@Nullable Member parent, Member.Factory factory) {
    this.parent = parent;
    this.depth = parent == null ? 0 : parent.team.depth + 1;
    this.factory = factory;
    this.seats = new Seat[1];
    seats[0] = factory.create(this, 0).seat;
  }

  Team newChild(Member caller) {
    return new Team(caller, factory);
  }

  public Member member(int index) {
    return seats[index].member;
  }

  public Seat seat(int index) {
    return seats[index];
  }

  /** Returns the number of members: threads in a region, teams in a league. */
  public int size() {
    return size;
  }

  public boolean isLeague() {
    return league;
  }

  public int level() {
    return level;
  }

  public int activeLevel() {
    return activeLevel;
  }

  /** Returns the construct that started the present region, or the last one. */
  public @Nullable Site site() {
    return site == null ? null : site.get();
  }

  void growTo(int capacity) {
    if (capacity > seats.length) {
      Seat[] grown = Arrays.copyOf(seats, capacity);
      for (int i = seats.length; i < capacity; i++) {
        grown[i] = factory.create(this, i).seat;
      }
      seats = grown;
    }
  }

  /** Joins the first seats in trees. A team of one needs none, and leaves them as they are. */
  void connect(int newSize) {
    barrier = null;
    for (int i = 0; i < newSize; i++) {
      seats[i].connect(seats, newSize);
    }
    resetMembers(newSize);
    barrier = new Barrier(seats, newSize);
  }

  /** Forgets all that a stopped region has left half done. */
  void reset() {
    resetMembers(barrier == null ? 1 : barrier.size);
    if (barrier != null) {
      barrier.reset();
    }
    cancelled = false;
    cancelledLoop = 0;
    failure = null;
    stopping = false;
  }

  private void resetMembers(int count) {
    for (int i = 0; i < count; i++) {
      seats[i].member.reset();
    }
  }

  /** Returns whether members should look closer at failure and cancellation. */
  public boolean isStopping() {
    return stopping || (outer != null && outer.isFailing());
  }

  public boolean isFailing() {
    return failure != null || (outer != null && outer.isFailing());
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /** Returns whether the region has failed or was cancelled, so that no more work may start. */
  public boolean isOver() {
    return isStopping() && (cancelled || isFailing());
  }

  /** Takes the calling thread out of a region that has failed or was cancelled. */
  public void leaveIfOver() {
    if (isOver()) {
      throw isFailing() ? Unwind.ABORT : Cancelled.INSTANCE;
    }
  }

  /** Records an exception, which the caller of the region will throw, and stops the members. */
  public void fail(Throwable thrown) {
    if (thrown instanceof Unwind) {
      return;
    }
    if (record(thrown) && Hooks.ON) {
      Events.error(thrown);
    }
    stop();
  }

  private synchronized boolean record(Throwable thrown) {
    Throwable first = failure;
    if (first == null) {
      failure = thrown;
      return true;
    }
    try {
      Throwable[] known = first.getSuppressed();
      if (thrown != first
          && known.length < MOST_SUPPRESSED
          && !Arrays.asList(known).contains(thrown)) {
        first.addSuppressed(thrown);
      }
    } catch (OutOfMemoryError ignored) {
      // The first exception still arrives.
    }
    return false;
  }

  public void cancel() {
    cancelled = true;
    stop();
  }

  /** Cancels the loop that the member is in. Such a loop ends in a barrier, so there is one. */
  public void cancelLoop(Member member) {
    cancelledLoop = member.steps + 1;
    stopping = true;
  }

  public boolean isLoopCancelled(Member member) {
    return cancelledLoop == member.steps + 1;
  }

  private void stop() {
    stopping = true;
    wakeAll();
  }

  /** Any thread may call it, even after the region. */
  public void wakeAll() {
    for (Seat seat : seats) {
      seat.bell.ring();
    }
  }

  /** Returns whether an exception that is recorded here will reach a caller. */
  public boolean catchesFailures() {
    return parent != null && !unwoven;
  }

  /** Wakes the members that sleep in {@link Member#pauseFor} for no more than this progress. */
  public void wakeWaitersUpTo(long progress) {
    if (drowsy) {
      wakeSleepers(progress, 0, 0);
    }
  }

  /** Says that the region has a task that may outlast its creation. */
  public void expectTasks(Member producer) {
    if (taskEpoch != producer.epoch) {
      taskEpoch = producer.epoch;
      Site region = site();
      if (region != null && !region.defersTasks) {
        region.defersTasks = true;
      }
    }
  }

  /** Says that a task has been queued, and wakes a few threads, from this seat on, to take it. */
  public void announceTask(int turn) {
    if (drowsy) {
      wakeSleepers(Long.MIN_VALUE, WAKES_PER_TASK, (turn & Integer.MAX_VALUE) % size);
    }
  }

  /** The flag stays up during the search, or a second waker would skip its own. */
  private void wakeSleepers(long progress, int forTasks, int start) {
    if (!ringSleepers(progress, forTasks, start)) {
      drowsy = false;
      // A thread that went to sleep meanwhile may have found the flag still up.
      if (ringSleepers(Long.MAX_VALUE, 0, start)) {
        drowsy = true;
      }
    }
  }

  /** Returns whether any are left asleep. */
  private boolean ringSleepers(long progress, int forTasks, int start) {
    boolean anyLeft = false;
    int wanted = forTasks;
    for (int i = 0; i < size; i++) {
      Seat seat = seats[(start + i) % size];
      if (seat.bell.hasSleeper() || seat.isWorkerAsleep()) {
        if (wanted-- > 0) {
          seat.bell.ring();
          seat.wakeWorker();
        } else if (seat.bell.hasSleeper() && seat.awaited <= progress) {
          seat.bell.ring();
        } else {
          anyLeft = true;
        }
      }
    }
    return anyLeft;
  }

  void noteSleeper() {
    if (!drowsy) {
      drowsy = true;
    }
  }
}
