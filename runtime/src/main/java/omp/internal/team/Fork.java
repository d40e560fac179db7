package omp.internal.team;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import omp.internal.config.Settings;
import omp.internal.hook.Hooks;
import omp.internal.place.DynamicTeams;
import omp.internal.place.Machine;
import omp.internal.sync.Line;
import omp.internal.sync.OutOfLine;
import org.jspecify.annotations.Nullable;

/**
 * The caller's side of a region. A member keeps its fork, and the fork its team, so a region that
 * is like the last one allocates nothing.
 *
 * <pre>
 * region = prepare clause* (run | enterAlone leaveAlone) release
 * </pre>
 */
public class Fork extends Request {
  /** Forks below this depth of nesting are made afresh, so that deep recursion leaves no chain. */
  static final int DEEPEST_KEPT = 64;

  /** Spare elements after the captured values, which keep the next object off their line. */
  private static final int SLACK = 16;

  public final Team team;
  private final Member caller;
  private final Crew crew;
  private final Solo solo = new Solo();

  /** Serves a region that starts while this one is unreleased, from a user's combiner. */
  private @Nullable Fork next;

  private int refCount;
  private long epoch;

  private @Nullable Object toolRegion;

  private Fork(Member caller) {
    this.caller = caller;
    this.team = caller.team.newChild(caller);
    this.crew = new Crew(team);
  }

  static Fork create(Member caller) {
    return new Tail(caller);
  }

  final Fork firstIdle() {
    Fork fork = this;
    while (fork.site != null) {
      if (fork.next == null) {
        fork.next = create(caller);
      }
      fork = fork.next;
    }
    return fork;
  }

  /** Starts to describe a region that captures this many primitives and references. */
  public final void prepare(Site construct, int words, int refs) {
    if (team.words.length < words) {
      team.words = new long[words + SLACK];
    }
    if (team.refs.length < refs) {
      team.refs = new Object[refs + SLACK];
    }
    refCount = refs;
    open(construct);
  }

  /** Lets go of everything that came from the caller. */
  @OutOfLine
  public final void release() {
    site = null;
    Arrays.fill(team.refs, 0, refCount, null);
    team.member(0).releaseResults();
  }

  /** Forks, joins, and throws what a member threw. */
  @OutOfLine
  public final void run() {
    Site construct = site();
    if (badClause != null) {
      throw new IllegalArgumentException(construct.describe() + ": " + badClause);
    }
    int named = league ? teams : Sizing.namedThreads(construct, threads);
    int requested = requestedSize(construct, named);
    if (team.stopping) {
      team.reset();
    }
    beginToolRegion(construct, requested);
    try {
      if (requested > 1 && !caller.context.initialiserCheck.isInsideInitialiser(construct)) {
        runLimited(construct, requested, named != Sizing.UNSET);
      } else {
        runTeam(construct, 1);
      }
    } finally {
      endToolRegion();
    }
    finish();
  }

  private int requestedSize(Site construct, int named) {
    if (!condition || construct.has(SiteFlags.SERIAL) || Sizing.isSerial()) {
      return 1;
    }
    if (league) {
      return Sizing.teams(caller, construct, named);
    }
    int size = Sizing.threads(caller, named);
    // Threads beyond the processors only slow down code that cannot block or count them.
    boolean caps =
        size > Machine.PROCESSORS
            && named == Sizing.UNSET
            && (ranged
                ? anySize && construct.has(SiteFlags.CALLS_NOTHING)
                : construct.has(SiteFlags.ANY_TEAM_SIZE));
    return caps && !Hooks.ON && !Machine.SEATED ? Machine.PROCESSORS : size;
  }

  private void runLimited(Site construct, int requested, boolean insist) {
    Controls controls = caller.controls;
    int wanted = requested;
    if (controls.dynamic() && !league) {
      wanted = DynamicTeams.limit(requested, Pool.busyWorkers());
    }
    if (controls.threadLimit() == Integer.MAX_VALUE || league) {
      runStaffed(construct, wanted, insist);
      return;
    }
    AtomicInteger inUse = caller.initialMember().limitedWorkers;
    int reserved = Sizing.reserve(inUse, wanted - 1, controls.threadLimit());
    try {
      if (reserved + 1 < wanted && !controls.dynamic() && !caller.initialMember().team.league) {
        Pool.warnOfLimit(wanted, reserved + 1);
      }
      runStaffed(construct, reserved + 1, insist);
    } finally {
      inUse.addAndGet(-reserved);
    }
  }

  private void runStaffed(Site construct, int wanted, boolean insist) {
    if (wanted == 1) {
      runTeam(construct, 1);
      return;
    }
    Line state = crew.state;
    try {
      int size = 1 + Pool.staff(crew, wanted - 1, Sizing.poolBound(caller, wanted), insist);
      if (size < wanted && Pool.isAtLimit() && !caller.controls.dynamic()) {
        Pool.warnOfLimit(wanted, size);
      }
      runTeam(construct, size);
      if (size > 1 && caller.team.activeLevel >= Settings.HOT_TEAMS_MAX_LEVEL) {
        Pool.empty(crew);
      }
      state.publish(Crew.IDLE);
    } catch (Throwable thrown) {
      // A store and not a call, which could overflow the stack.
      state.value = Crew.IDLE;
      throw thrown;
    }
  }

  private void runTeam(Site construct, int size) {
    Briefing.brief(team, caller, this, size);
    boolean offered = size > 1 && Solo.mayStandIn(this, construct);
    long word = Seat.word(nextEpoch(), 0, offered ? Seat.OFFERED : Seat.POSTED);
    boolean quiet = offered && solo.isBetter(this, construct, team);
    if (size > 1) {
      construct.countFork();
    }
    try {
      Share.run(team.seats[0].member, caller.context, construct, word, quiet);
      if (team.taskEpoch != 0) {
        dismissHelpers();
      }
    } catch (Throwable overflow) {
      // The stack is full, so this join makes no call. Sleeping workers wake by their time-outs.
      if (team.failure == null) {
        team.failure = overflow;
      }
      team.stopping = true;
      team.taskEpoch = 0;
      for (int i = 1; i < size; i++) {
        Seat seat = team.seats[i];
        while (seat.mailbox.value >>> Seat.EPOCH_SHIFT == epoch
            && seat.reply.value >>> Seat.EPOCH_SHIFT != epoch) {}
      }
      while (team.helpers.value != 0) {}
      team.taskEpoch = 0;
    } finally {
      leaveSeating();
    }
  }

  private long nextEpoch() {
    epoch = epoch == Seat.LAST_EPOCH ? 1 : epoch + 1;
    return epoch;
  }

  private void dismissHelpers() {
    Member primary = team.member(0);
    // After a failure, a helper's last task may still defer another.
    do {
      team.taskEpoch = 0;
      for (int round = 0; team.helpers.value != 0; ) {
        round = primary.pause(round);
      }
    } while (team.taskEpoch != 0);
    for (int i = 0; i < team.size; i++) {
      team.member(i).releaseTasks();
    }
  }

  /** Makes the calling thread a team of one, for code that was not outlined. */
  public final void enterAlone() {
    if (team.stopping) {
      team.reset();
    }
    team.unwoven = true;
    beginToolRegion(site(), 1);
    Briefing.brief(team, caller, this, 1);
    team.member(0).quiet = false;
    Share.begin(team.member(0), caller.context, nextEpoch());
  }

  /** Ends the region that {@link #enterAlone} began, and throws what a task in it threw. */
  public final void leaveAlone() {
    try {
      Share.beginEnd(team.member(0), site());
      Share.end();
    } finally {
      caller.context.member = caller;
      team.unwoven = false;
      dismissHelpers();
      leaveSeating();
      endToolRegion();
    }
    finish();
  }

  private void leaveSeating() {
    if (Machine.SEATED && team.seating != null) {
      team.seating.leave();
    }
  }

  private void beginToolRegion(Site construct, int requested) {
    toolRegion = Hooks.parallelBegin(construct, requested, league);
    if (Hooks.ON) {
      team.toolRegion = toolRegion;
    }
  }

  private void endToolRegion() {
    Object region = toolRegion;
    if (region != null) {
      toolRegion = null;
      Hooks.parallelEnd(region, team.size);
    }
  }

  private void finish() {
    if (!team.isStopping()) {
      return;
    }
    Throwable failure = team.failure;
    // After a cancelled loop the caller still wants the results, so the next run resets.
    if (team.isOver()) {
      team.reset();
    }
    if (failure != null) {
      throw Unwind.<RuntimeException>rethrow(failure);
    }
    if (team.isFailing()) {
      throw Unwind.ABORT;
    }
  }

  @SuppressWarnings("unused")
  private static final class Tail extends Fork {
    private long q0, q1, q2, q3, q4, q5, q6, q7;

    Tail(Member caller) {
      super(caller);
    }
  }
}
