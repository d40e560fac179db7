package omp.internal.team;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.WeakHashMap;
import omp.internal.sync.OutOfLine;
import omp.internal.sync.Waiter;
import org.jspecify.annotations.Nullable;

/**
 * What the runtime knows of one thread. It is found through a table indexed by thread id, which is
 * quicker than a ThreadLocal and leaves nothing of the runtime in the application's threads.
 */
public class ThreadContext extends Waiter {
  private static final int TABLE_MASK = 4095;

  /** A racy cache of {@link #ALL}: a thread trusts only an entry that refers to itself. */
  private static final @Nullable ThreadContext[] TABLE = new ThreadContext[TABLE_MASK + 1];

  /** Guarded by itself. */
  private static final WeakHashMap<Thread, ThreadContext> ALL = new WeakHashMap<>();

  private static final ReferenceQueue<Thread> DEATHS = new ReferenceQueue<>();

  /** Guarded by {@link #ALL}. */
  private static long lastId;

  private final int slot;

  /** The implicit task that the thread is running. Written by the thread alone. */
  @Nullable Member member;

  final InitialiserCheck initialiserCheck = new InitialiserCheck();

  private ThreadContext(Thread thread, long id) {
    super(thread, DEATHS, id);
    slot = slotOf(thread);
  }

  /** Returns the calling thread's context. */
  public static ThreadContext current() {
    Thread thread = Thread.currentThread();
    if (thread instanceof Worker worker) {
      return worker.context;
    }
    ThreadContext cached = TABLE[slotOf(thread)];
    return cached != null && cached.refersTo(thread) ? cached : of(thread);
  }

  @OutOfLine
  static ThreadContext of(Thread thread) {
    synchronized (ALL) {
      for (Reference<?> dead = DEATHS.poll(); dead != null; dead = DEATHS.poll()) {
        int slot = ((ThreadContext) dead).slot;
        if (TABLE[slot] == dead) {
          TABLE[slot] = null;
        }
      }
      ThreadContext context = ALL.get(thread);
      if (context == null) {
        context = new Tail(thread, ++lastId);
        ALL.put(thread, context);
      }
      TABLE[context.slot] = context;
      return context;
    }
  }

  /** Returns the contexts of all callers and workers that have not been collected. */
  public static List<ThreadContext> all() {
    synchronized (ALL) {
      return new ArrayList<>(ALL.values());
    }
  }

  @SuppressWarnings("deprecation") // threadId() needs Java 19.
  private static int slotOf(Thread thread) {
    return (int) thread.getId() & TABLE_MASK;
  }

  /** Returns null for an idle worker, and for a caller until {@link #becomeRoot}. */
  public final @Nullable Member member() {
    return member;
  }

  /** Makes the calling thread the one member of its own outermost team. */
  public final Member becomeRoot(Member.Factory factory) {
    Member root = new Team(null, factory).member(0);
    root.attach(this, 0);
    member = root;
    return root;
  }

  public final boolean isWorker() {
    return get() instanceof Worker;
  }

  @Override
  public final void checkFailure() {
    if (member != null && member.team.isFailing()) {
      throw Unwind.ABORT;
    }
  }

  @Override
  protected final int regionDepth() {
    return member == null ? 0 : member.team.depth;
  }

  @Override
  protected final boolean isForkedBy(long threadId, int depth) {
    for (Member outer = member == null ? null : member.team.parent;
        outer != null;
        outer = outer.team.parent) {
      if (outer.context.id == threadId && outer.team.depth >= depth) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("unused")
  private static final class Tail extends ThreadContext {
    private long q0, q1, q2, q3, q4, q5, q6, q7;

    Tail(Thread thread, long id) {
      super(thread, id);
    }
  }
}
