package omp.internal.hook;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import omp.tool.Endpoint;
import omp.tool.ThreadKind;
import omp.tool.Tool;
import org.jspecify.annotations.Nullable;

/**
 * The threads that have begun and not ended. Java does not say when a program's thread dies, so the
 * dead are swept out whenever the set has doubled.
 */
final class KnownThreads {
  private static final int FIRST_SWEEP = 64;
  private static final ThreadLocal<@Nullable ThreadRecord> CURRENT = new ThreadLocal<>();

  /** These three are guarded by the class's monitor, which is never held during a callback. */
  private static final Set<ThreadRecord> ALL = new LinkedHashSet<>();

  private static int sweepAt = FIRST_SWEEP;
  private static long nextId;

  private KnownThreads() {}

  static @Nullable ThreadRecord currentIfKnown() {
    return CURRENT.get();
  }

  static ThreadRecord current() {
    ThreadRecord thread = CURRENT.get();
    return thread != null ? thread : beginInitial();
  }

  private static ThreadRecord beginInitial() {
    Tools.start();
    ThreadRecord begunByTool = CURRENT.get();
    return begunByTool != null ? begunByTool : begin(ThreadKind.INITIAL);
  }

  static ThreadRecord begin(ThreadKind kind) {
    for (ThreadRecord dead : sweep()) {
      announceEnd(dead, Tools.active);
    }
    ThreadRecord thread = add(kind);
    CURRENT.set(thread);
    for (Tool tool : Tools.active) {
      announceBegin(thread, tool);
    }
    return thread;
  }

  /** Gives a new tool the threads that began while it was starting, because it used the runtime. */
  static void announceAllBegins(Tool tool) {
    for (ThreadRecord thread : copy()) {
      announceBegin(thread, tool);
    }
  }

  private static void announceBegin(ThreadRecord thread, Tool tool) {
    tool.threadBegin(thread);
    if (thread.initialTask != null) {
      tool.implicitTask(thread, Endpoint.BEGIN, thread.initialTask);
    }
  }

  static void endCurrent() {
    ThreadRecord thread = CURRENT.get();
    if (thread != null && remove(thread)) {
      announceEnd(thread, Tools.active);
    }
    CURRENT.remove();
  }

  /** Gives one tool, which is about to finish, the end of every thread; workers come first. */
  static void announceAllEnds(Tool tool) {
    List<ThreadRecord> threads = copy();
    for (int i = threads.size() - 1; i >= 0; i--) {
      announceEnd(threads.get(i), tool);
    }
  }

  private static void announceEnd(ThreadRecord thread, Tool... tools) {
    for (Tool tool : tools) {
      if (thread.initialTask != null) {
        tool.implicitTask(thread, Endpoint.END, thread.initialTask);
      }
      tool.threadEnd(thread);
    }
  }

  private static synchronized ThreadRecord add(ThreadKind kind) {
    ThreadRecord thread = new ThreadRecord(nextId++, kind);
    ALL.add(thread);
    return thread;
  }

  private static synchronized boolean remove(ThreadRecord thread) {
    return ALL.remove(thread);
  }

  private static synchronized List<ThreadRecord> copy() {
    return new ArrayList<>(ALL);
  }

  private static synchronized List<ThreadRecord> sweep() {
    List<ThreadRecord> dead = new ArrayList<>();
    if (ALL.size() >= sweepAt) {
      for (ThreadRecord thread : copy()) {
        if (!thread.thread().isAlive()) {
          ALL.remove(thread);
          dead.add(thread);
        }
      }
      sweepAt = Math.max(FIRST_SWEEP, 2 * ALL.size());
    }
    return dead;
  }
}
