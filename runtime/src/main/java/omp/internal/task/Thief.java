package omp.internal.task;

import omp.internal.sync.OutOfLine;
import omp.internal.team.Team;
import org.jspecify.annotations.Nullable;

/** Finds a member its next task: in the team's queue, in its own deque, then in the others'. */
final class Thief {
  /** A steal costs its victim two cache misses, which a task shorter than this does not repay. */
  private static final long WORTHWHILE_NANOS = 500;

  /**
   * Long tasks pay for this much stealing of short ones, as in a tree whose nodes are mostly
   * leaves.
   */
  private static final long MOST_CREDIT_NANOS = 200_000;

  private static final long LONGEST_REST_NANOS = 16_000;

  /** In a large team one search visits only this many, so that waiting stays cheap. */
  private static final int MOST_VICTIMS = 8;

  private final TaskMember member;

  // Used by the member alone.
  private int victim;
  private long credit;
  private long restNanos;
  private long restUntil;

  Thief(TaskMember member) {
    this.member = member;
    victim = member.seat.index;
  }

  /** Runs one task that the wait admits; returns false if it found none. */
  @OutOfLine
  boolean runOne(Wait wait) {
    TeamQueue queue = member.primary().queue;
    Task task = queue != null && queue.size() > 0 ? queue.take(wait) : null;
    task = task != null ? task : member.deque.pop(wait, member.depth);
    if (task != null) {
      Runner.run(member, task);
      return true;
    }
    if (isResting()) {
      return false;
    }
    task = steal(wait);
    if (task == null) {
      return false;
    }
    if (member.team.size() > 2) {
      // The victim may have more, and this passes the word on to other sleepers.
      member.team.announceTask(victim);
    }
    long start = System.nanoTime();
    Runner.run(member, task);
    long end = System.nanoTime();
    credit = Math.min(MOST_CREDIT_NANOS, credit + (end - start) - WORTHWHILE_NANOS);
    restNanos = credit < 0 ? Math.min(2 * restNanos + 100, LONGEST_REST_NANOS) : 0;
    credit = Math.max(credit, 0);
    restUntil = end + restNanos;
    return true;
  }

  private @Nullable Task steal(Wait wait) {
    Team team = member.team;
    int size = team.size();
    for (int visit = visits(size); visit > 0; visit--) {
      victim = victim < size ? victim : 0;
      Task task =
          victim == member.seat.index ? null : ((TaskMember) team.member(victim)).deque.steal(wait);
      if (task != null) {
        return task;
      }
      victim++;
    }
    return null;
  }

  /** Returns whether a search seems worth making now, and aims it at the deque that it saw. */
  boolean seesTask() {
    TeamQueue queue = member.primary().queue;
    if ((queue != null && queue.size() > 0) || !member.deque.isEmpty()) {
      return true;
    } else if (isResting()) {
      return false;
    }
    Team team = member.team;
    int size = team.size();
    for (int visit = visits(size); visit > 0; visit--) {
      victim = victim < size ? victim : 0;
      if (!((TaskMember) team.member(victim)).deque.isEmpty()) {
        return true;
      }
      victim++;
    }
    return false;
  }

  private boolean isResting() {
    return restNanos != 0 && System.nanoTime() - restUntil < 0;
  }

  /** A thread that is about to sleep looks everywhere. */
  private int visits(int size) {
    boolean sleepy = member.seat.bell.hasSleeper() || member.seat.isWorkerAsleep();
    return sleepy ? size : Math.min(size, MOST_VICTIMS);
  }
}
