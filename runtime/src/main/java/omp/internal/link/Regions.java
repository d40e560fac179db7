package omp.internal.link;

import java.lang.invoke.VarHandle;
import omp.internal.config.Settings;
import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.loop.LoopMember;
import omp.internal.loop.Worksharing;
import omp.internal.reduce.Results;
import omp.internal.sync.Mutex;
import omp.internal.sync.OutOfLine;
import omp.internal.team.Barrier;
import omp.internal.team.Fork;
import omp.internal.team.Single;
import omp.internal.team.Site;
import omp.internal.team.Solo;
import omp.tool.MutexKind;
import omp.tool.SyncKind;
import omp.tool.WorkKind;
import org.jspecify.annotations.Nullable;

/**
 * Regions, and the blocks inside them.
 *
 * <pre>
 * region   = prepare clause* range? (words put*)? refs? run release
 * single   = single (body | body abandon) endSingle broadcast?
 * masked   = masked (body endMasked)?
 * critical = enter body exit
 * </pre>
 */
public final class Regions {
  /** About how many bytecodes of straight code one thread gets through while a team would start. */
  private static final long FORK_WEIGHT = 24_000;

  /** About how many times as many it gets through in vector lanes. */
  private static final int LANES = 6;

  private Regions() {}

  /**
   * Returns whether a loop of straight code, of this weight an iteration, may deserve a team. The
   * answer depends on nothing else, so that results stay the same from run to run.
   *
   * @param vectorised whether the loop runs in lanes and has no second chance at {@link #isShort}
   */
  public static boolean worthForking(long trips, int weight, boolean vectorised) {
    long least = vectorised ? LANES * FORK_WEIGHT : FORK_WEIGHT;
    return Hooks.ON
        || Settings.DETERMINISTIC_REDUCTION
        || trips >= least
        || trips * weight >= least;
  }

  /** Returns whether earlier runs show that so many trips take less time than a fork. */
  public static boolean isShort(Site site, long trips) {
    return !Hooks.ON && trips * site.nanosPerIteration() < Solo.FORK_NANOS;
  }

  @OutOfLine
  public static Fork prepare(LoopMember member, Site site, int words, int refs) {
    Fork fork = member.idleFork();
    fork.prepare(site, words, refs);
    if (Hooks.ON) {
      Events.regionArguments(words + refs);
    }
    return fork;
  }

  public static void when(Fork fork, boolean condition) {
    fork.when(condition);
  }

  public static void numThreads(Fork fork, int threads) {
    fork.numThreads(threads);
  }

  public static void procBind(Fork fork, int policy) {
    fork.procBind(policy);
  }

  public static void league(Fork fork) {
    fork.league();
  }

  public static void numTeams(Fork fork, int teams) {
    fork.numTeams(teams);
  }

  public static void threadLimit(Fork fork, int threads) {
    fork.threadLimit(threads);
  }

  /** Says that the body is one loop. Every member calls the body, even with no iterations. */
  public static void range(Fork fork, long from, long to, int schedule, long chunk) {
    Worksharing.describe(fork, from, to, schedule, chunk);
  }

  public static long[] words(Fork fork) {
    return fork.team.words;
  }

  public static @Nullable Object[] refs(Fork fork) {
    return fork.team.refs;
  }

  /** Storing an unchanged value would still take the cache line from every worker. */
  public static void put(long[] words, int index, long bits) {
    if (words[index] != bits) {
      words[index] = bits;
    }
  }

  public static Results run(Fork fork) {
    fork.run();
    return ((LoopMember) fork.team.member(0)).totals();
  }

  public static void release(Fork fork) {
    fork.release();
  }

  public static Results results(LoopMember member) {
    return member.results;
  }

  public static void barrier(LoopMember member, Site site) {
    if (member.size > 1) {
      member.checkUnconfined(site);
    }
    Barrier.await(member, SyncKind.BARRIER_EXPLICIT, site);
  }

  public static void flush() {
    VarHandle.fullFence();
    if (Hooks.ON) {
      Events.flush();
    }
  }

  /** Returns whether this member runs the block. */
  public static boolean single(LoopMember member, Site site, boolean nowait) {
    boolean runs = true;
    if (member.size > 1) {
      member.checkUnconfined(site);
      runs = Single.begin(member, nowait);
    }
    if (Hooks.ON) {
      Events.workBegin(runs ? WorkKind.SINGLE_EXECUTOR : WorkKind.SINGLE_OTHER, site, 1);
    }
    member.confined += runs ? 1 : 0;
    return runs;
  }

  public static void endSingle(LoopMember member, Site site, boolean ran, boolean nowait) {
    member.confined -= ran ? 1 : 0;
    if (Hooks.ON) {
      Events.workEnd();
    }
    if (!nowait) {
      Single.await(member, site, ran);
    }
  }

  /** Ends a single block that an exception leaves. Others wait for it, so their region fails. */
  public static void abandon(LoopMember member, Throwable thrown) {
    member.confined--;
    if (member.size > 1) {
      member.team.fail(thrown);
    }
    if (Hooks.ON) {
      Events.workEnd();
    }
  }

  /** A barrier that returns to every member the values that one of them brought. */
  public static @Nullable Object @Nullable [] broadcast(
      LoopMember member, Site site, @Nullable Object @Nullable [] values) {
    return Barrier.broadcast(member, site, values);
  }

  public static boolean masked(LoopMember member, Site site, int filter) {
    member.observed = true;
    if (member.number != filter) {
      return false;
    }
    member.confined++;
    if (Hooks.ON) {
      Events.maskedBegin(site);
    }
    return true;
  }

  public static void endMasked(LoopMember member, Site site) {
    member.confined--;
    if (Hooks.ON) {
      Events.maskedEnd();
    }
  }

  public static void enter(Mutex mutex, LoopMember member, Site site) {
    if (Hooks.ON) {
      Events.mutexAcquire(MutexKind.CRITICAL, mutex, site);
    }
    mutex.lock(member.context);
    member.confined++;
    if (Hooks.ON) {
      Events.mutexAcquired(MutexKind.CRITICAL, mutex);
    }
  }

  public static void exit(Mutex mutex, LoopMember member, Site site) {
    member.confined--;
    mutex.unlock();
    if (Hooks.ON) {
      Events.mutexReleased(MutexKind.CRITICAL, mutex);
    }
  }
}
