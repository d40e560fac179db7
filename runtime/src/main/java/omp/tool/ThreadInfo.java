package omp.tool;

import org.jspecify.annotations.Nullable;

/** A thread that the runtime knows. */
public abstract class ThreadInfo extends SlotHolder {
  /** For the runtime. */
  protected ThreadInfo() {}

  /** Returns the thread's number in the process: 0, 1, 2 in order of first appearance. */
  public abstract long id();

  /** Returns the Java thread. */
  public abstract Thread thread();

  /** Returns whether the thread is the program's or the pool's. */
  public abstract ThreadKind kind();

  /** Returns what it is doing. Another thread, such as a sampler, may get a stale answer. */
  public abstract ThreadState state();

  /** Returns the task that it is running, or null for a worker between regions. */
  public abstract @Nullable TaskInfo task();

  /** Returns its number in its innermost team, or 0 outside any region. */
  public abstract int threadNum();
}
