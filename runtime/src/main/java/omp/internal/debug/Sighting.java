package omp.internal.debug;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import omp.debug.Snapshot.Doing;
import omp.internal.sync.Mutex;
import omp.internal.team.Member;
import omp.internal.team.ThreadContext;
import org.jspecify.annotations.Nullable;

/**
 * One thread as a snapshot found it.
 *
 * @param context null for a thread that has never used the runtime
 * @param member what it was running; null for such a thread, and for an idle worker
 * @param info null for a virtual thread or a dead one, of whose monitors the JVM tells nothing
 * @param wanted the runtime's lock that it sleeps on
 */
record Sighting(
    long id,
    String name,
    Thread.State state,
    Frames frames,
    @Nullable ThreadContext context,
    @Nullable Member member,
    @Nullable ThreadInfo info,
    @Nullable Mutex wanted) {

  /** How long a snapshot waits, in all, for threads that contend for a lock to sleep on it. */
  private static final long PATIENCE_NANOS = 20_000_000;

  /** Returns the runtime's threads and those that hold them up, in the order of their ids. */
  @SuppressWarnings("deprecation") // threadId() needs Java 19.
  static List<Sighting> ofAll() {
    Map<Long, ThreadInfo> infos = new HashMap<>();
    for (ThreadInfo info : ManagementFactory.getThreadMXBean().dumpAllThreads(true, false)) {
      infos.put(info.getThreadId(), info);
    }
    Map<Long, Sighting> seen = new TreeMap<>();
    long deadline = System.nanoTime() + PATIENCE_NANOS;
    for (ThreadContext context : ThreadContext.all()) {
      Thread thread = context.get();
      if (thread != null) {
        seen.put(thread.getId(), of(thread, context, infos.get(thread.getId()), deadline));
      }
    }
    for (Queue<Sighting> waiters = new ArrayDeque<>(seen.values()); !waiters.isEmpty(); ) {
      ThreadInfo waiter = waiters.remove().info;
      ThreadInfo owner = waiter == null ? null : infos.get(waiter.getLockOwnerId());
      if (owner != null && !seen.containsKey(owner.getThreadId())) {
        Sighting stranger = ofStranger(owner);
        seen.put(stranger.id, stranger);
        waiters.add(stranger);
      }
    }
    return new ArrayList<>(seen.values());
  }

  @SuppressWarnings("deprecation")
  private static Sighting of(
      Thread thread, ThreadContext context, @Nullable ThreadInfo info, long deadline) {
    Member member = context.member();
    Frames frames =
        new Frames(List.of(info != null ? info.getStackTrace() : thread.getStackTrace()));
    return new Sighting(
        thread.getId(),
        thread.getName(),
        info != null ? info.getThreadState() : thread.getState(),
        frames,
        context,
        member,
        info,
        frames.doing() == Doing.LOCK ? awaitedBy(thread, deadline) : null);
  }

  private static Sighting ofStranger(ThreadInfo info) {
    Frames frames = new Frames(List.of(info.getStackTrace()));
    return new Sighting(
        info.getThreadId(),
        info.getThreadName(),
        info.getThreadState(),
        frames,
        null,
        null,
        info,
        null);
  }

  /** A waiter names its lock only while it sleeps, and it wakes now and then to look around. */
  private static @Nullable Mutex awaitedBy(Thread thread, long deadline) {
    while (true) {
      if (LockSupport.getBlocker(thread) instanceof Mutex mutex) {
        return mutex;
      } else if (System.nanoTime() - deadline >= 0) {
        return null;
      }
      LockSupport.parkNanos(PATIENCE_NANOS / 100);
    }
  }

  boolean isWorker() {
    return context != null && context.isWorker();
  }

  /** Returns whether it waits for a monitor, or for a lock of the JDK that has an owner. */
  boolean waitsInJvm() {
    return info != null
        && info.getLockInfo() != null
        && (state == Thread.State.BLOCKED || info.getLockOwnerId() != -1)
        && !isInObjectWait();
  }

  /** The JVM names the monitor's owner also for a thread that only waits to be notified. */
  private boolean isInObjectWait() {
    return state != Thread.State.BLOCKED
        && !frames.all().isEmpty()
        && frames.all().get(0).getClassName().equals(Object.class.getName());
  }

  Doing doing() {
    if (waitsInJvm()) {
      return Doing.LOCK;
    }
    return member == null && isWorker() ? Doing.IDLE : frames.doing();
  }
}
