package omp.internal.task;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.CompletionStage;
import omp.internal.sync.Handles;
import omp.internal.team.Controls;
import omp.internal.team.Site;
import org.jspecify.annotations.Nullable;

/**
 * A task that needs a record: one with an outlined body, or an implicit or inline one that has
 * deferred children. Unless a field says otherwise, the creator writes it before the task is
 * published, and after that only the thread that runs it.
 */
public class Task {
  private static final VarHandle FINISHED_CHILDREN =
      Handles.field(MethodHandles.lookup(), "finishedChildren", long.class);

  /** Null for an implicit or inline task, and for a {@code taskwait} with dependences. */
  public final @Nullable Site site;

  protected long @Nullable [] words;
  protected @Nullable Object @Nullable [] refs;

  boolean mayDefer = true;
  boolean isFinal;
  int priority;
  @Nullable CompletionStage<?> event;
  @Nullable Object toolTask;

  /** The creator, while this task counts among its unfinished children. */
  @Nullable Task parent;

  /** An ancestor with no unfinished one in between. Others read it racily; any value will do. */
  @Nullable Task ancestor;

  int level;

  @SuppressWarnings("NullAway.Init") // Set by adopt.
  Group group;

  @SuppressWarnings("NullAway.Init") // Set by adopt.
  Controls controls;

  /** Its place in the graph of dependences, if it has any. */
  @Nullable Node node;

  /** Who runs it; a child that finishes rings that member's bell. */
  @Nullable TaskMember runner;

  // What the runner's state was before, and goes back to afterwards.
  @Nullable Task suspended;
  int suspendedDepth;

  /** The dependences among its children. */
  @Nullable DependenceTable table;

  long children;

  /** Incremented by whoever finishes a child, after that child's effects. */
  private volatile long finishedChildren;

  /** Whether the body has returned; only the event can still be missing. */
  boolean ended;

  /** Why the event failed. Passes with the task through the team's queue. */
  @Nullable Throwable eventFailure;

  public Task(@Nullable Site site, long @Nullable [] words, @Nullable Object @Nullable [] refs) {
    this.site = site;
    this.words = words;
    this.refs = refs;
  }

  /** A task with the body and the clauses of another. */
  protected Task(Task pattern) {
    this(pattern.site, pattern.words, pattern.refs);
    mayDefer = pattern.mayDefer;
    isFinal = pattern.isFinal;
    priority = pattern.priority;
  }

  public final void when(boolean condition) {
    mayDefer = condition;
  }

  public final void finalWhen(boolean condition) {
    isFinal = condition;
  }

  public final void priority(int value) {
    priority = value;
  }

  public final void detach(CompletionStage<?> stage) {
    event = stage;
  }

  /** Runs the user's code. */
  protected void runBody(TaskMember member) throws Throwable {
    if (site != null) {
      member.invoke(site, words, refs);
    }
  }

  /** Makes this a descendant of the member's current task. */
  final void adopt(TaskMember member) {
    Task creator = member.current;
    ancestor = creator;
    level = creator.level + 1;
    isFinal |= creator.isFinal;
    group = member.group;
    controls = member.controls;
  }

  final long unfinishedChildren() {
    return children - finishedChildren;
  }

  final void childFinished() {
    FINISHED_CHILDREN.getAndAdd(this, 1L);
    TaskMember waiting = runner;
    if (waiting != null) {
      waiting.seat.bell.ring();
    }
  }

  final boolean descendsFrom(Task other) {
    Task next = ancestor;
    while (next != null && next.level > other.level) {
      next = next.ancestor;
    }
    return next == other;
  }

  /** Lets go of what the body needed, and of ended ancestors, so that a long chain is collected. */
  final void end() {
    ended = true;
    words = null;
    refs = null;
    table = null;
    suspended = null;
    Task next = ancestor;
    while (next != null && next.ended) {
      next = next.ancestor;
    }
    ancestor = next;
  }
}
