package omp.internal.team;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import omp.internal.config.Settings;
import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.place.Machine;
import omp.internal.sync.Line;
import omp.internal.sync.OutOfLine;
import omp.internal.sync.Waiter;
import omp.tool.SyncKind;
import org.jspecify.annotations.Nullable;

/**
 * The barrier of a team of one size. A member's flag holds its position: the number of constructs
 * that it has met, and two bits of its barrier count. Equal positions pass, so members that
 * disagree about the constructs stop here, and {@link Mismatch} finds them.
 *
 * <p>Each flag has a cache line of its own. In a small team everyone reads all of them. A larger
 * team gathers up one tree and releases down another.
 */
public final class Barrier {
  private static final int LARGEST_FLAT = 4;
  private static final int LARGEST_CROWDED_FLAT = 32;
  private static final VarHandle FLAGS = MethodHandles.arrayElementVarHandle(int[].class);

  /** Ints in a cache line. */
  private static final int LINE = 16;

  final int size;

  /** Holds the construct count of the last single block that someone took. See {@link Single}. */
  final Line singleTaken = Line.create();

  /** The same for the last one that a member other than 0 took and has finished. */
  final Line singleDone = Line.create();

  private final Seat[] seats;
  private final boolean flat;

  /** Each is written by one member, with release ordering. */
  private final int[] flags;

  private final int[][] arriveChildren;
  private final int[][] releaseChildren;

  Barrier(Seat[] seats, int size) {
    this.seats = seats;
    this.size = size;
    // Threads that share processors need a turn on one for each level of a tree.
    int largestFlat = size > Machine.PROCESSORS ? LARGEST_CROWDED_FLAT : LARGEST_FLAT;
    flat = size <= largestFlat && Settings.PLAIN_BARRIER == null;
    flags = new int[arrived(size)];
    arriveChildren = new int[flat ? 0 : size][];
    releaseChildren = new int[flat ? 0 : size][];
    for (int i = 0; i < arriveChildren.length; i++) {
      arriveChildren[i] = Tree.ARRIVE.children(i, size);
      releaseChildren[i] = Tree.RELEASE.children(i, size);
    }
  }

  /** Waits for the member's tasks, and then for every member of its team. */
  @OutOfLine
  public static void await(Member member, SyncKind kind, Site site) {
    if (Hooks.ON) {
      Events.syncBegin(kind, site);
    }
    await(member);
    if (Hooks.ON) {
      Events.syncEnd();
    }
  }

  /** Returns to every member the values that one of them brought, where the others bring null. */
  @OutOfLine
  public static @Nullable Object @Nullable [] broadcast(
      Member member, Site site, @Nullable Object @Nullable [] values) {
    member.offered = values;
    await(member, SyncKind.BARRIER_IMPLICIT_WORKSHARE, site);
    Object[] received = values;
    for (int i = 0; received == null && i < member.size; i++) {
      received = member.team.member(i).offered;
    }
    await(member, SyncKind.BARRIER_IMPLEMENTATION, site);
    member.offered = null;
    return received;
  }

  static void await(Member member) {
    if (member.hasTasks()) {
      member.finishTasks();
    }
    if (member.size > 1) {
      Barrier barrier = of(member);
      barrier.arrive(member);
      barrier.depart(member, false);
    }
    member.team.leaveIfOver();
  }

  @SuppressWarnings("NullAway") // Asked only in a team of several.
  static Barrier of(Member member) {
    return member.team.barrier;
  }

  void reset() {
    Arrays.fill(flags, 0);
    singleTaken.value = 0;
    singleDone.value = 0;
  }

  void arrive(Member member) {
    member.arrival = Mismatch.arrival(++member.barriers, member.steps);
    int position = position(member);
    int index = member.seat.index;
    if (flat) {
      FLAGS.setRelease(flags, arrived(index), position);
      return;
    }
    for (int child : arriveChildren[index]) {
      awaitFlag(member, arrived(child), position, false);
    }
    if (index != 0) {
      FLAGS.setRelease(flags, arrived(index), position);
      seats[Tree.ARRIVE.parent(index)].bell.ring();
    }
  }

  /**
   * Waits until all have arrived, and returns true. If impatient, returns false instead when that
   * takes more than a short spin; the member must then call again.
   */
  boolean depart(Member member, boolean impatient) {
    int position = position(member);
    int index = member.seat.index;
    if (flat) {
      for (int i = 0; i < size; i++) {
        if (i != index && !awaitFlag(member, arrived(i), position, impatient)) {
          return false;
        }
      }
      for (int i = 0; i < size; i++) {
        seats[i].bell.ring();
      }
      return true;
    }
    if (index != 0
        && !awaitFlag(member, released(Tree.RELEASE.parent(index)), position, impatient)) {
      return false;
    }
    FLAGS.setRelease(flags, released(index), position);
    for (int child : releaseChildren[index]) {
      seats[child].bell.ring();
    }
    return true;
  }

  private boolean awaitFlag(Member member, int flag, int position, boolean impatient) {
    for (int round = 0; ; round = member.pauseOrHelp(round)) {
      int seen = (int) FLAGS.getAcquire(flags, flag);
      // A member that is already in the next barrier has seen everyone reach this one.
      if (seen == position || ((seen - position) & 3) == 1) {
        return true;
      }
      if (impatient && round >= Waiter.POLLING) {
        return false;
      }
      member.team.leaveIfOver();
      if (Waiter.timedOut(round)) {
        Mismatch.checkBarrier(member);
      }
    }
  }

  private static int position(Member member) {
    return (int) member.steps << 2 | (member.barriers & 3);
  }

  private static int arrived(int index) {
    return (2 * index + 1) * 2 * LINE;
  }

  private static int released(int index) {
    return arrived(index) + 2 * LINE;
  }
}
