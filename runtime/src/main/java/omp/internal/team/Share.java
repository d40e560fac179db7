package omp.internal.team;

import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.place.Machine;
import omp.internal.sync.Line;
import omp.internal.sync.OutOfLine;
import omp.internal.sync.WaitPolicy;
import omp.internal.sync.Waiter;
import omp.tool.SyncKind;
import org.jspecify.annotations.Nullable;

/**
 * One member's part in a region: pass the fork on, run the body, finish its tasks, then join its
 * children and fold their results. Any thread can run it, which lets a parent stand in for a worker
 * that has not turned up.
 */
final class Share {
  /** How many rounds a parent gives a spinning worker to claim its share. */
  private static final int PATIENCE = Waiter.EAGER + 4;

  private Share() {}

  /**
   * Runs the share. Only a stack overflow in the runtime's own frames escapes.
   *
   * @param word what the member's mailbox held when the fork was posted
   */
  @OutOfLine
  static void run(Member member, ThreadContext thread, Site site, long word, boolean quiet) {
    Team team = member.team;
    Member before = thread.member;
    try {
      boolean several = team.size > 1;
      if (several && !quiet) {
        member.seat.postToChildren(word);
        member.seat.wakeChildren();
      }
      member.quiet = quiet;
      begin(member, thread, Seat.epoch(word));
      try {
        member.runBody(site);
      } catch (Throwable thrown) {
        absorb(team, thrown);
      }
      member.markFinished();
      beginEnd(member, site);
      if (several) {
        for (Seat child : member.seat.joinChildren) {
          join(member, child, site, word);
        }
      }
      end();
    } finally {
      thread.member = before;
    }
  }

  static void begin(Member member, ThreadContext thread, long epoch) {
    Team team = member.team;
    member.attach(thread, epoch);
    member.openTasks();
    thread.member = member;
    if (Machine.SEATED && team.seating != null) {
      team.seating.enter(member.seat.index);
    }
    if (Hooks.ON) {
      Events.implicitTaskBegin(team.toolRegion, team.size, member.seat.index);
    }
  }

  /** Starts the barrier that ends the region. */
  static void beginEnd(Member member, Site site) {
    if (Hooks.ON) {
      Events.syncBegin(SyncKind.BARRIER_IMPLICIT_PARALLEL, site);
    }
    if (member.hasTasks()) {
      try {
        member.finishTasks();
      } catch (Throwable thrown) {
        absorb(member.team, thrown);
      }
    }
  }

  static void end() {
    if (Hooks.ON) {
      Events.syncEnd();
      Events.implicitTaskEnd();
    }
  }

  static void absorb(Team team, Throwable thrown) {
    team.fail(thrown);
    team.stopping = true;
  }

  private static void join(Member member, Seat child, Site site, long posted) {
    if (member.quiet) {
      run(child.member, member.context, site, posted, true);
      fold(member, child, Seat.word(member.epoch, child.member.steps, Seat.DONE), null);
      return;
    }
    Line reply = child.reply;
    long epoch = Seat.epoch(posted);
    boolean offered = Seat.phase(posted) == Seat.OFFERED;
    for (int round = 0; Seat.epoch(reply.value) != epoch; round = member.pauseOrHelp(round)) {
      if (offered
          && (round >= PATIENCE || child.isWorkerAsleep() || WaitPolicy.isOversubscribed())) {
        if (child.mailbox.value == posted && child.claim(posted)) {
          standIn(member, child, site, posted);
          return;
        }
        offered = false;
      }
    }
    fold(member, child, reply.value, reply);
  }

  private static void standIn(Member member, Seat child, Site site, long posted) {
    try {
      run(child.member, member.context, site, posted, false);
    } finally {
      // A store and not a call: even after a stack overflow, this marks the share as over.
      child.reply.value = posted;
    }
    fold(member, child, Seat.word(member.epoch, child.member.steps, Seat.DONE), null);
  }

  private static void fold(Member member, Seat child, long word, @Nullable Line reply) {
    Team team = member.team;
    if (team.isOver()) {
      return;
    }
    try {
      if (word != Seat.word(member.epoch, member.steps, Seat.DONE)) {
        throw Mismatch.differs(member, child.member);
      }
      Site site = Hooks.ON ? team.site() : null;
      boolean announced = Hooks.ON && site != null && site.has(SiteFlags.RESULTS);
      if (announced) {
        Events.reductionBegin();
      }
      member.foldResults(child.member, reply);
      if (announced) {
        Events.reductionEnd();
      }
    } catch (Throwable thrown) {
      absorb(team, thrown);
    }
  }
}
