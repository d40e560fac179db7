package omp.internal.team;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import omp.internal.config.Settings;
import omp.internal.place.DynamicTeams;
import omp.internal.place.Machine;
import omp.internal.spi.Log;
import omp.internal.sync.OutOfLine;
import omp.internal.sync.WaitPolicy;
import org.jspecify.annotations.Nullable;

/**
 * The workers of the whole JVM. A team keeps its workers between regions, so a caller that asks for
 * the same size again does not come here. One that does gets free workers, then those of idle
 * teams, then new ones, and never waits for a busy one.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // Only the holder of the lock writes.
public final class Pool {
  private static final int MOST_WORKERS =
      Math.min(Machine.DEVICE_THREAD_LIMIT, Settings.MAX_TEAM) - 1;

  /** Guards the fields below, and the seating of workers. */
  private static final Object LOCK = new Object();

  private static final ArrayDeque<Worker> FREE = new ArrayDeque<>();

  /** The crews that have workers. Replaced, never changed. */
  private static volatile Crew[] crews = {};

  /** How many workers sit in teams. */
  private static volatile int seated;

  private Pool() {}

  /**
   * Claims the crew and gives it up to the wanted number of workers. Returns how many it may use;
   * the crew stays claimed even if that is none.
   *
   * @param bound how many workers may sit in all teams together before the crew goes short
   * @param insist whether to pass the bound rather than go short
   */
  static int staff(Crew crew, int wanted, long bound, boolean insist) {
    boolean claimed = crew.claim();
    if (claimed) {
      if (crew.active == wanted) {
        return wanted;
      }
      if (crew.workers < wanted && crew.active == crew.workers && isExhausted(bound, insist)) {
        return crew.active;
      }
    }
    synchronized (LOCK) {
      // Only the pool competes for the crew, and only while it holds the lock.
      crew.state.value = Crew.BUSY;
      try {
        hire(crew, wanted, Math.min(bound, MOST_WORKERS), insist);
        if (Settings.HOT_TEAMS_MODE == 0) {
          unseat(crew, wanted);
        }
      } finally {
        crew.active = Math.min(wanted, crew.workers);
        update(crew);
      }
      return crew.active;
    }
  }

  /** Spares the callers of a busy pool its lock. */
  private static boolean isExhausted(long bound, boolean insist) {
    if (seated < (insist ? MOST_WORKERS : Math.min(bound, MOST_WORKERS))) {
      return false;
    }
    for (Crew other : crews) {
      if (other.isIdle()) {
        return false;
      }
    }
    return true;
  }

  @OutOfLine
  private static void hire(Crew crew, int wanted, long bound, boolean insist) {
    while (crew.workers < wanted) {
      if ((seated >= bound || FREE.isEmpty()) && stripIdleCrew(seated >= bound)) {
        continue;
      }
      if (seated >= (insist ? MOST_WORKERS : bound)) {
        return;
      }
      if (crew.team.seats.length <= crew.workers + 1) {
        crew.team.growTo(Math.min(wanted, 2 * crew.workers + 1) + 1);
      }
      Worker worker = FREE.isEmpty() ? WorkerFactory.start() : FREE.pop();
      if (worker == null) {
        return;
      }
      Seat seat = crew.team.seats[++crew.workers];
      seat.worker = worker;
      worker.seat = seat;
      seated++;
      crew.team.noteSleeper();
    }
  }

  /** Frees the workers of one idle team; unless it must, only of one whose workers are asleep. */
  private static boolean stripIdleCrew(boolean must) {
    for (Crew other : crews) {
      if ((must || other.team.seats[1].isWorkerAsleep()) && strip(other)) {
        return true;
      }
    }
    return false;
  }

  private static boolean strip(Crew crew) {
    if (!crew.claim()) {
      return false;
    }
    try {
      empty(crew);
    } finally {
      crew.state.value = Crew.IDLE;
    }
    return true;
  }

  /** Frees all the workers of a crew that the calling thread has claimed. */
  static void empty(Crew crew) {
    synchronized (LOCK) {
      crew.active = 0;
      unseat(crew, 0);
      update(crew);
    }
  }

  private static void unseat(Crew crew, int keep) {
    while (crew.workers > keep) {
      Seat seat = crew.team.seats[crew.workers];
      Worker worker = seat.worker;
      if (worker != null) {
        FREE.push(worker);
        worker.seat = null;
      }
      seat.worker = null;
      crew.workers--;
      seated--;
    }
  }

  private static void update(Crew changed) {
    List<Crew> staffed = new ArrayList<>(Arrays.asList(crews));
    staffed.remove(changed);
    if (changed.workers > 0) {
      staffed.add(changed);
    }
    crews = staffed.toArray(new Crew[0]);
    int threads = 0;
    for (Crew crew : staffed) {
      Member caller = crew.team.parent;
      threads += crew.active + (caller != null && caller.team.activeLevel > 0 ? 0 : 1);
    }
    WaitPolicy.setOversubscribed(threads > Machine.PROCESSORS);
  }

  /** Returns how many workers are in regions. */
  static int busyWorkers() {
    int busy = 0;
    for (Crew crew : crews) {
      busy += crew.isIdle() ? 0 : crew.active;
    }
    return busy;
  }

  static void warnOfLimit(int requested, int granted) {
    Log.warnOnce(
        "thread-limit",
        "a team of "
            + requested
            + " threads was cut to "
            + granted
            + " by a thread limit; ask for fewer threads, or raise OMP_THREAD_LIMIT and"
            + " KMP_DEVICE_THREAD_LIMIT");
  }

  static boolean isAtLimit() {
    return seated >= MOST_WORKERS;
  }

  /** Lets a worker that has long been idle end, unless its team is in a region. */
  static void retire(Worker worker) {
    synchronized (LOCK) {
      Seat seat = worker.seat;
      Crew crew = seat == null ? null : crewOf(seat.team);
      if ((crew == null || strip(crew)) && FREE.remove(worker)) {
        worker.dismissed = true;
      }
    }
  }

  private static @Nullable Crew crewOf(Team team) {
    for (Crew crew : crews) {
      if (crew.team == team) {
        return crew;
      }
    }
    return null;
  }

  /**
   * Puts the workers of idle teams to sleep or, if hard, ends them and waits until they are gone.
   * Returns false, and does nothing, if the calling thread is in a region.
   */
  public static boolean pause(boolean hard) {
    Member member = ThreadContext.current().member;
    if (member != null && member.team.parent != null) {
      return false;
    }
    if (hard) {
      DynamicTeams.pause();
    }
    List<Worker> leaving = new ArrayList<>();
    synchronized (LOCK) {
      for (Crew crew : crews) {
        strip(crew);
      }
      while (hard && !FREE.isEmpty()) {
        Worker worker = FREE.pop();
        worker.dismissed = true;
        worker.bell.ring();
        leaving.add(worker);
      }
    }
    try {
      for (Worker worker : leaving) {
        worker.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return true;
  }

  /** Stops every running region of several threads; each throws a CancellationException. */
  public static void cancelAll() {
    for (Crew crew : crews) {
      if (!crew.isIdle()) {
        crew.team.fail(new CancellationException("the JVM is shutting down"));
      }
    }
  }
}
