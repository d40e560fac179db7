package omp.internal.link;

import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.loop.Loop;
import omp.internal.loop.LoopMember;
import omp.internal.loop.Worksharing;
import omp.internal.reduce.Results;
import omp.internal.team.Site;
import omp.tool.MutexKind;
import org.jspecify.annotations.Nullable;

/** Loops and sections, as ranges of iteration numbers. {@link Loop} gives the order of calls. */
public final class Loops {
  private Loops() {}

  public static Loop begin(
      LoopMember member, Site site, long from, long to, int schedule, long chunk) {
    return Worksharing.begin(member, site, from, to, schedule, chunk);
  }

  public static Loop beginDistribute(LoopMember member, Site site, long from, long to, long chunk) {
    return Worksharing.beginDistribute(member, site, from, to, chunk);
  }

  /** In an outlined body: the loop that the fork or the task has begun, and will end. */
  public static Loop current(LoopMember member) {
    return member.loop();
  }

  public static boolean nextRun(Loop loop) {
    return loop.nextRun();
  }

  public static boolean next(Loop loop) {
    return loop.next();
  }

  public static long from(Loop loop) {
    return loop.from;
  }

  public static long to(Loop loop) {
    return loop.to;
  }

  public static Results results(Loop loop) {
    return loop.results();
  }

  public static boolean fold(Loop loop) {
    return loop.fold();
  }

  public static Results totals(Loop loop) {
    return loop.results();
  }

  public static void end(Loop loop, boolean barrier) {
    Worksharing.end(loop, barrier);
  }

  public static void abandon(Loop loop, Throwable thrown) {
    Worksharing.abandon(loop, thrown);
  }

  public static void enterOrdered(LoopMember member, Site site) {
    if (Hooks.ON) {
      Events.mutexAcquire(MutexKind.ORDERED, member.team, site);
    }
    member.enterOrdered(site);
    if (Hooks.ON) {
      Events.mutexAcquired(MutexKind.ORDERED, member.team);
    }
  }

  public static void exitOrdered(LoopMember member, Site site) {
    member.exitOrdered();
    if (Hooks.ON) {
      Events.mutexReleased(MutexKind.ORDERED, member.team);
    }
  }

  /** Describes one loop of a doacross nest, the outermost first. */
  public static void dimension(Loop loop, int level, long first, long step, long trips) {
    Worksharing.dimension(loop, level, first, step, trips);
  }

  public static void source(LoopMember member) {
    member.source();
  }

  public static void sink(LoopMember member, long[] counters) {
    member.sink(counters);
  }

  public static long share(Loop loop) {
    return loop.share();
  }

  public static Results rescan(Loop loop) {
    return loop.rescan();
  }

  /** Returns the elements of a for-each loop as a list that any thread can index. */
  public static List<?> elements(Iterable<?> iterable) {
    if (iterable instanceof List<?> list && list instanceof RandomAccess) {
      return list;
    }
    List<@Nullable Object> copy = new ArrayList<>();
    for (Object element : iterable) {
      copy.add(element);
    }
    return copy;
  }
}
