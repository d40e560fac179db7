package omp.internal.loop;

import omp.internal.hook.Hooks;
import omp.internal.reduce.Results;
import omp.internal.reduce.SerialFold;
import omp.internal.sync.Line;
import omp.internal.task.TaskMember;
import omp.internal.team.Member;
import omp.internal.team.Site;
import omp.internal.team.SiteFlags;
import omp.internal.team.Team;
import omp.internal.team.ThreadContext;
import omp.tool.WorkKind;
import org.jspecify.annotations.Nullable;

/** The whole of a member, with its loops and its results. Generated code passes it around. */
public class LoopMember extends TaskMember {
  private static final Member.Factory FACTORY =
      new Member.Factory() {
        @Override
        public Member create(Team team, int index) {
          return new Tail(team, index);
        }
      };

  /** What the member hands to the join. */
  public final Results results = Results.create();

  /** That of the site whose body is starting. Used only by the thread that runs the member. */
  public int convention;

  final DispatchRing ring = new DispatchRing(this);

  /** The innermost loop that the member is in, and the cursor for an outermost one. */
  private @Nullable Loop loop, outermost;

  /** Where the team's results are, if its loop folded them chunk by chunk. */
  private @Nullable SerialFold serialFold;

  private LoopMember(Team team, int index) {
    super(team, index);
  }

  /** Returns the member that the calling thread is running; outside any region, its own root. */
  public static LoopMember current() {
    ThreadContext context = ThreadContext.current();
    Member member = context.member();
    return (LoopMember) (member != null ? member : context.becomeRoot(FACTORY));
  }

  @Override
  public final void invoke(Site site, long @Nullable [] words, @Nullable Object @Nullable [] refs)
      throws Throwable {
    convention = site.convention();
    site.body().invokeExact(this, words, refs);
  }

  @Override
  protected final void runBody(Site site) throws Throwable {
    results.clear();
    int outside = confined;
    if (team.ranged) {
      runLoop(site);
    } else {
      invoke(site, team.words, team.refs);
    }
    // A stack overflow that the body caught can leave constructs open.
    confined = outside;
  }

  private void runLoop(Site site) throws Throwable {
    observed = false;
    Loop whole = push();
    whole.over(site, team.from, team.to, seat.index, team.size());
    whole.begin(
        site,
        team.schedule,
        team.chunk,
        results,
        Hooks.ON && team.isLeague() ? WorkKind.DISTRIBUTE : null);
    if (site.has(SiteFlags.BY_SLICE)) {
      invokeForEachSlice(site, whole);
    } else {
      invoke(site, team.words, team.refs);
    }
    SerialFold fold = pop(whole);
    if (fold != null) {
      serialFold = fold;
    }
    if (observed && !site.observesThreads) {
      site.observesThreads = true;
    }
  }

  /** A run with no iterations gets one empty slice, since every run must deposit. */
  private void invokeForEachSlice(Site site, Loop whole) throws Throwable {
    while (whole.nextRun()) {
      boolean more = whole.next();
      if (!more) {
        whole.from = whole.to;
      }
      do {
        invoke(site, team.words, team.refs);
        // A stack overflow that the body caught can leave an inner loop open.
        if (loop != whole) {
          loop = whole;
        }
      } while (more && whole.next());
    }
  }

  final Loop push() {
    Loop around = loop;
    Loop next = around == null ? outermost : around.inner;
    if (next == null) {
      next = Loop.create(this, around);
      if (around == null) {
        outermost = next;
      } else {
        around.inner = next;
      }
    }
    loop = next;
    confined++;
    return next;
  }

  final @Nullable SerialFold pop(Loop innermost) {
    loop = innermost.outer;
    confined--;
    return innermost.close();
  }

  /** Returns the loop that was set up for the outlined body which is starting. */
  @SuppressWarnings("NullAway")
  public final Loop loop() {
    return loop;
  }

  /** Returns the order of the enclosing loop; null if there is none to keep, in a team of one. */
  private @Nullable Order order(int flag, String what) {
    Loop innermost = loop;
    if (innermost != null && innermost.site().has(flag)) {
      return innermost.order;
    } else if (size == 1) {
      return null;
    }
    throw new IllegalStateException(
        what
            + " was reached outside a loop that has an 'ordered' clause; add the clause to the loop that calls it");
  }

  public final void enterOrdered(Site site) {
    Order order =
        loop != null && loop.site().has(SiteFlags.ORDERED)
            ? loop.order
            : order(SiteFlags.ORDERED, site.describe());
    if (order != null) {
      order.enter();
    }
  }

  public final void exitOrdered() {
    if (loop != null) {
      loop.order.exit();
    }
  }

  public final void source() {
    Order order = order(SiteFlags.DOACROSS, "'ordered doacross'");
    if (order != null) {
      order.source();
    }
  }

  public final void sink(long[] counters) {
    Order order = order(SiteFlags.DOACROSS, "'ordered doacross'");
    if (order != null) {
      order.sink(counters);
    }
  }

  /** Cancels the enclosing loop or sections, whose code must be ready to catch the jump out. */
  public final void cancelLoop(Site site) {
    if (loop == null || !loop.site().has(SiteFlags.CANCELLABLE)) {
      throw new IllegalStateException(
          site.describe() + " is not inside that construct; write it in the construct's own block");
    }
    loop.cancelled = true;
    if (loop.size > 1) {
      team.cancelLoop(this);
    }
  }

  public final boolean isLoopCancelled() {
    return loop != null
        && loop.site().has(SiteFlags.CANCELLABLE)
        && loop.size > 1
        && team.isLoopCancelled(this);
  }

  @Override
  protected final void exportResults(Line reply) {
    serialFold = null;
    if (results.fitsLine()) {
      results.exportTo(reply);
    }
  }

  @Override
  protected final void foldResults(Member child, @Nullable Line reply) {
    if (serialFold != null) {
      ((LoopMember) child).serialFold = null;
    } else if (reply != null && results.fitsLine()) {
      results.addExported(reply);
    } else {
      results.take(((LoopMember) child).results);
    }
  }

  /** On member 0, after the join: returns the results of the whole team. */
  public final Results totals() {
    if (serialFold != null) {
      serialFold.finishInto(results);
      serialFold = null;
    }
    return results;
  }

  @Override
  protected final void releaseResults() {
    results.clear();
  }

  @Override
  protected final void reset() {
    super.reset();
    results.clear();
    ring.reset();
    loop = null;
    outermost = null;
    serialFold = null;
  }

  @SuppressWarnings("unused")
  private static final class Tail extends LoopMember {
    private long q0, q1, q2, q3, q4, q5, q6, q7;

    Tail(Team team, int index) {
      super(team, index);
    }
  }
}
