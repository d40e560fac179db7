package omp.internal.loop;

import java.util.Objects;
import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.reduce.Results;
import omp.internal.reduce.SerialFold;
import omp.internal.sync.OutOfLine;
import omp.internal.task.Groups;
import omp.internal.task.Spawner;
import omp.internal.task.Task;
import omp.internal.task.TaskMember;
import omp.internal.team.Site;
import omp.internal.team.SiteFlags;
import omp.tool.WorkKind;
import org.jspecify.annotations.Nullable;

/** One of the tasks that a {@code taskloop} is cut into. */
public final class Taskloop extends Task {
  /** With no clause, there are this many tasks for each thread. */
  private static final int TASKS_PER_THREAD = 8;

  /** So many are queued whatever the deque holds, so that every thread finds one at once. */
  private static final int EAGER_PER_THREAD = 2;

  private final Site loopSite;
  private final long from, to;
  private final @Nullable SerialFold fold;

  private Taskloop(Task pattern, Site site, long from, long to, @Nullable SerialFold fold) {
    super(pattern);
    this.loopSite = site;
    this.from = from;
    this.to = to;
    this.fold = fold;
  }

  /** Makes the tasks and, unless told not to, waits for them. Returns their results. */
  @OutOfLine
  public static Results run(
      LoopMember member,
      Task pattern,
      long from,
      long to,
      long grainsize,
      long numTasks,
      boolean nogroup) {
    Site site = Objects.requireNonNull(pattern.site);
    long trips = to - from;
    long tasks = Math.min(trips, count(member, site, trips, grainsize, numTasks));
    SerialFold fold =
        site.has(SiteFlags.RESULTS) ? new SerialFold(from, site.has(SiteFlags.ROUNDING)) : null;
    if (Hooks.ON) {
      Events.workBegin(WorkKind.TASKLOOP, site, trips);
    }
    boolean waits = !nogroup || fold != null;
    if (waits) {
      Groups.begin(member, site);
    }
    try {
      for (long i = 0; i < tasks && !member.isGroupCancelled(); i++) {
        Task task =
            new Taskloop(
                pattern,
                site,
                from + Deal.shareStart(trips, i, tasks),
                from + Deal.shareStart(trips, i + 1, tasks),
                fold);
        if (i < (long) EAGER_PER_THREAD * member.size) {
          Spawner.submitEagerly(member, task);
        } else {
          Spawner.submit(member, task);
        }
      }
    } catch (Throwable thrown) {
      if (waits) {
        Groups.abandon(member, thrown);
      }
      throw thrown;
    }
    if (waits) {
      Groups.end(member, site);
    }
    if (Hooks.ON) {
      Events.workEnd();
    }
    Results totals = Results.create();
    if (fold != null) {
      fold.finishInto(totals);
    }
    return totals;
  }

  private static long count(
      LoopMember member, Site site, long trips, long grainsize, long numTasks) {
    site.requireCount("grainsize", grainsize);
    site.requireCount("num_tasks", numTasks);
    if (grainsize != Schedules.NO_CHUNK) {
      return Math.max(1, trips / grainsize);
    } else if (numTasks != Schedules.NO_CHUNK) {
      return numTasks;
    } else if (Deal.isDeterministic(site)) {
      return Deal.ceilDiv(trips, Deal.block(trips));
    }
    return member.size == 1 ? 1 : (long) TASKS_PER_THREAD * member.size;
  }

  @Override
  protected void runBody(TaskMember runner) throws Throwable {
    LoopMember member = (LoopMember) runner;
    Results results = Results.create();
    Loop loop = member.push();
    try {
      loop.over(loopSite, from, to, 0, 1);
      loop.begin(loopSite, Schedules.STATIC, Schedules.NO_CHUNK, results, WorkKind.TASKLOOP);
      super.runBody(member);
    } finally {
      SerialFold blocks = member.pop(loop);
      if (blocks != null) {
        blocks.finishInto(results);
      }
      if (fold != null) {
        fold.take(from, to, results);
      }
    }
  }
}
