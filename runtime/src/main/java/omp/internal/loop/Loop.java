package omp.internal.loop;

import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.reduce.Results;
import omp.internal.reduce.SerialFold;
import omp.internal.sync.Line;
import omp.internal.sync.OutOfLine;
import omp.internal.sync.Padded;
import omp.internal.sync.WaitPolicy;
import omp.internal.team.Site;
import omp.internal.team.SiteFlags;
import omp.internal.team.Team;
import omp.tool.WorkKind;
import org.jspecify.annotations.Nullable;

/**
 * One member's cursor in a loop, used by that member alone.
 *
 * <pre>
 * loop  = begin run+ fold? end
 * run   = nextRun slice* deposit?      private copies start afresh
 * slice = next from to                 a part of a chunk; see {@link Pacer}
 * </pre>
 *
 * A member has one run, even if it gets no iterations, unless results are folded chunk by chunk.
 */
public class Loop extends Padded {
  final LoopMember member;
  final Pacer pacer = new Pacer();
  final Order order = new Order(this);

  /** The cursor for a loop that this one encloses, as in a task or a team of one. */
  @Nullable Loop inner;

  final @Nullable Loop outer;

  /** The present slice. */
  public long from, to;

  @Nullable Site site;
  long first, end;

  /** The end of a scan, whose first pass may stop before it. */
  private long scanEnd;

  /** The member's place among those who share the loop. */
  int index, size;

  int deal;
  long chunk, chunks;

  /** How far the member has come, in terms that the deal chooses. */
  long position;

  long chunkStart, chunkEnd;

  /** The longest slice, and how many iterations may pass before the pacer looks again. */
  long slice, budget;

  boolean foldsChunks;
  boolean cancelled;
  @Nullable Line range;
  @Nullable WorkKind work;

  /** Whether a new chunk needs more than a deal. */
  private boolean elaborate;

  private boolean running;
  private @Nullable Dispatch dispatch;
  private @Nullable SerialFold serialFold;
  private Results results;
  private final Results own = Results.create();

  private Loop(LoopMember member, @Nullable Loop outer) {
    this.member = member;
    this.outer = outer;
    results = own;
  }

  static Loop create(LoopMember member, @Nullable Loop outer) {
    return new Tail(member, outer);
  }

  /** Says which iterations there are, and who shares them. */
  final void over(Site construct, long start, long stop, int place, int members) {
    site = construct;
    first = start;
    end = stop;
    index = place;
    size = members;
  }

  /**
   * Starts to deal.
   *
   * @param joined where the results go if the join or a task carries them; else null
   */
  final void begin(
      Site construct,
      int schedule,
      long givenChunk,
      @Nullable Results joined,
      @Nullable WorkKind kind) {
    Deal.choose(this, construct, schedule, givenChunk);
    chunks = deal == Deal.SHARES ? 0 : chunk == 1 ? end - first : Deal.ceilDiv(end - first, chunk);
    position = 0;
    to = chunkStart = chunkEnd = first;
    running = false;
    cancelled = false;
    boolean orders = size > 1 && construct.has(SiteFlags.ORDERED | SiteFlags.DOACROSS);
    elaborate = orders || foldsChunks || Hooks.ON;
    boolean folds = joined == null && construct.has(SiteFlags.RESULTS);
    Results target = joined != null ? joined : own;
    if (size > 1
        && (deal >= Deal.COUNTED
            || orders
            || folds
            || foldsChunks
            || construct.has(SiteFlags.SCAN))) {
      Dispatch shared = member.ring.enter();
      dispatch = shared;
      target = folds ? shared.results[index] : target;
      if (deal >= Deal.STOLEN) {
        Stealing.begin(this);
      } else if (deal >= Deal.COUNTED) {
        open(shared.counter, 0);
      }
    }
    if (results != target) {
      results = target;
    }
    if (foldsChunks) {
      boolean rounds = construct.has(SiteFlags.ROUNDING);
      serialFold =
          dispatch == null
              ? new SerialFold(first, rounds)
              : dispatch.serialFold(member.ring.use(), first, rounds);
    }
    order.begin(orders ? construct : null);
    pacer.start(this, construct, joined != null);
    // The creator of a taskloop announces it, once for all its tasks.
    if (Hooks.ON && work != null && kind != WorkKind.TASKLOOP) {
      Events.workBegin(kind != null ? kind : work, construct, end - first);
    }
    if (construct.has(SiteFlags.SCAN)) {
      scanEnd = end;
      end = Scans.endOfFirstPass(this);
    }
  }

  @SuppressWarnings("NullAway") // Asked only by the deals that have one.
  final Dispatch dispatch() {
    return dispatch;
  }

  @SuppressWarnings("NullAway") // Asked only between begin and close.
  final Site site() {
    return site;
  }

  /** Returns the line, set up for this loop by this member or an earlier one. */
  final Line open(Line line, long initial) {
    for (int failures = 0; !line.open(member.ring.use(), initial); failures++) {
      WaitPolicy.backOff(failures);
    }
    return line;
  }

  /** Makes a chunk the present one, cut at the loop's end; returns whether it has iterations. */
  final boolean take(long offset, long length) {
    long start = first + offset;
    to = start;
    chunkEnd = start + Math.min(length, end - start);
    return chunkEnd > start;
  }

  public final boolean nextRun() {
    if (serialFold != null) {
      return nextFoldedRun(serialFold);
    }
    running = !running;
    return running;
  }

  @OutOfLine
  private boolean nextFoldedRun(SerialFold fold) {
    if (running) {
      fold.take(chunkStart, chunkEnd, results);
    }
    running = !isStopped() && nextElaborateChunk();
    return running;
  }

  /** Moves to the next slice of the run; returns false if there is none. */
  @OutOfLine
  public final boolean next() {
    if (member.team.isStopping() && isStopped()) {
      return false;
    }
    if (budget <= 0) {
      pacer.adjust(this);
    }
    if (to == chunkEnd && !(elaborate ? !foldsChunks && nextElaborateChunk() : nextChunk())) {
      return false;
    }
    long start = to;
    long length = Math.min(chunkEnd - start, slice);
    budget -= length;
    from = start;
    to = start + length;
    return true;
  }

  private boolean isStopped() {
    Team team = member.team;
    team.leaveIfOver();
    return cancelled || (size > 1 && team.isLoopCancelled(member));
  }

  private boolean nextChunk() {
    return switch (deal) {
      case Deal.SHARES -> Chunks.nextShare(this);
      case Deal.ROUND_ROBIN -> Chunks.nextInTurn(this);
      case Deal.COUNTED -> Chunks.nextCounted(this);
      case Deal.STOLEN -> Stealing.nextChunk(this);
      case Deal.BATCHED, Deal.BALANCED -> Stealing.nextPiece(this);
      default -> Chunks.nextShrinking(this);
    };
  }

  private boolean nextElaborateChunk() {
    order.endChunk();
    if (Hooks.ON && deal >= Deal.COUNTED) {
      Events.seekChunk();
    }
    if (!nextChunk()) {
      return false;
    }
    chunkStart = to;
    order.beginChunk();
    if (Hooks.ON) {
      Events.dispatch(chunkStart, chunkEnd);
    }
    return true;
  }

  /** Returns how many iterations an even share has. */
  public final long tripsPerMember() {
    return (end - first) / size;
  }

  public final Results results() {
    return results;
  }

  /** Returns true to just one member, once all results are in {@link #results}. */
  @OutOfLine
  public final boolean fold() {
    if (Hooks.ON) {
      Events.reductionBegin();
    }
    boolean last = dispatch == null || dispatch.fold(index);
    if (last) {
      results = dispatch == null ? results : dispatch.results[0];
      if (serialFold != null) {
        serialFold.finishInto(results);
      }
    } else {
      // Another member will read them, and clear them.
      results = own;
    }
    if (Hooks.ON) {
      Events.reductionEnd();
    }
    return last;
  }

  /** Ends the first pass of a scan, and returns the total of the members before this one. */
  @OutOfLine
  public final Results rescan() {
    Results earlier = Scans.exchange(this, dispatch, end != scanEnd);
    rewind();
    return earlier;
  }

  /** Says that both passes of a scan need the same iterations, and returns how many this has. */
  public final long share() {
    rewind();
    long length = nextChunk() ? chunkEnd - to : 0;
    rewind();
    return length;
  }

  private void rewind() {
    end = scanEnd;
    position = 0;
    to = chunkEnd = first;
  }

  /** Ends the member's part; returns the fold that its results went to, if there was one. */
  final @Nullable SerialFold close() {
    SerialFold fold = serialFold;
    pacer.finish(this, site());
    site = null;
    if (fold != null) {
      serialFold = null;
    }
    if (dispatch != null) {
      dispatch = null;
      range = null;
      member.ring.leave();
    }
    if (Hooks.ON) {
      Events.workEnd();
    }
    return fold;
  }

  @SuppressWarnings("unused")
  private static final class Tail extends Loop {
    private long q0, q1, q2, q3, q4, q5, q6, q7;

    Tail(LoopMember member, @Nullable Loop outer) {
      super(member, outer);
    }
  }
}
