package omp.internal.team;

import java.lang.ref.WeakReference;
import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.place.PoolThread;
import omp.internal.sync.Bell;
import omp.internal.sync.Waiter;
import org.jspecify.annotations.Nullable;

/** A pool thread. It watches the mailbox of the seat that the pool gave it, and retires if idle. */
final class Worker extends Thread implements PoolThread {
  /** The context class loader of an idle worker: one that is never collected anyway. */
  static final ClassLoader IDLE_LOADER = ClassLoader.getSystemClassLoader();

  /** A worker with no seat spins this long at most, in case a team takes it again at once. */
  private static final long UNSEATED_SPIN_NANOS = 50_000;

  private static final long MOST_SLEEP_NANOS = 1_000_000_000;

  /** Sleeps double from 10 ms up to a second, so this many take about ten seconds. */
  private static final int TIMEOUTS_BEFORE_RETIRING = 16;

  final Bell bell = Bell.create();
  final ThreadContext context = ThreadContext.of(this);

  /** Written under the pool's lock, while neither the old nor the new team is in a region. */
  volatile @Nullable Seat seat;

  /** Written under the pool's lock. */
  volatile boolean dismissed;

  Worker(ThreadGroup group, int number, long stackBytes) {
    super(group, null, "omp-worker-" + number, stackBytes, false);
    setDaemon(true);
    useNormalPriority();
    setContextClassLoader(IDLE_LOADER);
  }

  @SuppressWarnings("ThreadPriorityCheck")
  private void useNormalPriority() {
    setPriority(NORM_PRIORITY);
  }

  @Override
  public void run() {
    if (Hooks.ON) {
      Events.workerBegin();
    }
    while (!dismissed) {
      try {
        awaitWork();
      } catch (OutOfMemoryError ignored) {
        // Not from a share, which catches everything. The team still counts on this thread.
      }
    }
    if (Hooks.ON) {
      Events.workerEnd();
    }
  }

  /** Returns after serving one region, or to retire. */
  private void awaitWork() {
    for (int round = 0; !dismissed; ) {
      Seat mine = seat;
      if (mine != null) {
        long word = mine.mailbox.value;
        if (Seat.phase(word) >= Seat.POSTED && take(mine, word)) {
          serve(mine, word);
          return;
        }
        long taskEpoch = mine.team.taskEpoch;
        if (taskEpoch != 0
            && taskEpoch == mine.member.servedEpoch
            && seat == mine
            && help(mine, taskEpoch)) {
          round = 0;
          continue;
        }
      }
      round = idle(mine, round);
    }
  }

  /** The seat is checked after the word is read, for the pool may have moved the worker. */
  private boolean take(Seat mine, long word) {
    return seat == mine
        && (Seat.phase(word) == Seat.OFFERED
            ? mine.claim(word)
            : Seat.epoch(word) != mine.member.servedEpoch && mine.mailbox.value == word);
  }

  private void serve(Seat mine, long word) {
    Team team = mine.team;
    Member member = mine.member;
    member.servedEpoch = Seat.epoch(word);
    try {
      Site site = team.site();
      if (site != null) {
        Thread.interrupted();
        borrowLoader(team);
        Share.run(member, context, site, word, false);
        member.exportResults(mine.reply);
      }
    } catch (Throwable thrown) {
      Share.absorb(team, thrown);
    } finally {
      forgetCaller();
      // The team may be rearranged as soon as the word is out.
      Bell parent = mine.joinParentBell;
      mine.reply.publish(Seat.word(Seat.epoch(word), member.steps, Seat.DONE));
      parent.ring();
    }
  }

  /** Runs a task of a region in which the worker's own share is over. The join waits for it. */
  private boolean help(Seat mine, long epoch) {
    Team team = mine.team;
    if (!mine.member.seesTask()) {
      return false;
    }
    team.helpers.getAndAdd(1);
    try {
      if (team.taskEpoch != epoch) {
        return false;
      }
      borrowLoader(team);
      context.member = mine.member;
      boolean ran = false;
      while (team.taskEpoch == epoch && mine.member.runAnyTask()) {
        ran = true;
      }
      return ran;
    } catch (Throwable thrown) {
      Share.absorb(team, thrown);
      return false;
    } finally {
      context.member = null;
      forgetCaller();
      team.helpers.getAndAdd(-1);
      team.seats[0].bell.ring();
    }
  }

  private void borrowLoader(Team team) {
    WeakReference<ClassLoader> loader = team.loader;
    if (loader != null) {
      setContextClassLoader(loader.get());
    }
  }

  private void forgetCaller() {
    if (getContextClassLoader() != IDLE_LOADER) {
      setContextClassLoader(IDLE_LOADER);
    }
    Thread.interrupted();
  }

  private int idle(@Nullable Seat mine, int round) {
    long mostSpin = mine == null ? UNSEATED_SPIN_NANOS : Long.MAX_VALUE;
    int next = context.pause(round, bell, mostSpin, MOST_SLEEP_NANOS);
    if (round >= Waiter.ANNOUNCED && next == 0) {
      Hooks.workerWoke();
    } else if (mine != null && Waiter.justAnnounced(next)) {
      mine.team.noteSleeper();
    } else if (Waiter.timedOut(next) && Waiter.timeouts(next) >= TIMEOUTS_BEFORE_RETIRING) {
      Pool.retire(this);
    }
    return next;
  }
}
