package omp.internal.stats;

import static omp.tool.Endpoint.BEGIN;

import omp.internal.config.Settings;
import omp.tool.CancelKind;
import omp.tool.CancelStage;
import omp.tool.DispatchKind;
import omp.tool.Endpoint;
import omp.tool.MutexKind;
import omp.tool.RegionInfo;
import omp.tool.Slot;
import omp.tool.SourceLocation;
import omp.tool.SyncKind;
import omp.tool.TaskInfo;
import omp.tool.TaskKind;
import omp.tool.TaskStatus;
import omp.tool.ThreadInfo;
import omp.tool.ThreadKind;
import omp.tool.Tool;
import omp.tool.WorkKind;
import org.jspecify.annotations.Nullable;

/**
 * Turns callbacks into timers and counters. Reading the clock is most of its cost, so it is read
 * only where time can have passed: four times for a worker in a {@code parallel for}.
 */
class Recorder implements Tool {
  private final Slot<ThreadMeter> meterSlot = new Slot<>();
  private final Slot<RegionRun> runSlot = new Slot<>();
  private final Meters meters;

  Recorder(Meters meters) {
    this.meters = meters;
  }

  ThreadMeter meter(ThreadInfo thread) {
    ThreadMeter meter = thread.get(meterSlot);
    if (meter == null) {
      Timer base = thread.kind() == ThreadKind.WORKER ? Timer.OMP_idle : Timer.OMP_serial;
      meter = meters.add(thread.id(), thread.thread(), base);
      thread.set(meterSlot, meter);
    }
    meter.watch.enter(meters.epoch());
    return meter;
  }

  private ThreadMeter ticked(ThreadInfo thread) {
    ThreadMeter meter = meter(thread);
    meter.watch.tick(System.nanoTime());
    return meter;
  }

  @Override
  public void threadBegin(ThreadInfo thread) {
    meter(thread);
  }

  @Override
  public void threadEnd(ThreadInfo thread) {
    ThreadMeter meter = thread.get(meterSlot);
    if (meter != null) {
      if (thread.kind() == ThreadKind.WORKER) {
        long now = System.nanoTime();
        ThreadMeter.settleJoin(meter(thread).watch, meter.leftJoin(), now);
        meter.watch.tick(now);
      }
      meters.end(meter);
    }
  }

  @Override
  public void parallelBegin(ThreadInfo thread, RegionInfo region) {
    ThreadMeter meter = ticked(thread);
    Stopwatch watch = meter.watch;
    if (region.isLeague()) {
      watch.tally().count(Counter.OMP_TEAMS);
    } else {
      watch
          .tally()
          .count(region.parent() == null ? Counter.OMP_PARALLEL : Counter.OMP_NESTED_PARALLEL);
    }
    Timer timer = region.isLeague() ? Timer.OMP_teams_overhead : Timer.OMP_parallel_overhead;
    if (watch.top().outer == null) {
      watch.swap(timer, region.location());
    } else {
      watch.start(timer, region.location());
    }
    int mostMembers = Math.max(1, Math.min(region.requestedSize(), Settings.MAX_TEAM));
    long[] lanes = watch.top().memberLanes(RegionRun.laneWords(mostMembers));
    region.set(runSlot, new RegionRun(region.location(), watch.lastTick(), lanes, meter.ledRun));
  }

  @Override
  public void parallelEnd(ThreadInfo thread, RegionInfo region) {
    Stopwatch watch = ticked(thread).watch;
    RegionRun run = region.get(runSlot);
    if (run != null && run.forked >= watch.epoch().start) {
      SiteTally site = watch.tally().site(region.location(), SiteTally.Kind.REGION);
      RegionInfo parent = region.parent();
      site.enclosing = parent == null ? null : parent.location();
      run.addTo(site, region.teamSize(), watch.lastTick());
    }
    if (watch.top().outer == null) {
      watch.swap(Timer.OMP_serial, null);
    } else {
      watch.stop();
    }
  }

  @Override
  public void implicitTask(ThreadInfo thread, Endpoint endpoint, TaskInfo task) {
    RegionInfo region = task.region();
    RegionRun run = region == null ? null : region.get(runSlot);
    if (task.kind() == TaskKind.INITIAL || region == null || run == null) {
      return;
    }
    ThreadMeter meter = meter(thread);
    Stopwatch watch = meter.watch;
    Timer timer = region.isLeague() ? Timer.OMP_teams : Timer.OMP_parallel;
    boolean primary = thread.threadNum() == 0;
    if (endpoint == BEGIN) {
      long now = System.nanoTime();
      run.memberBegan(thread.threadNum(), now);
      if (primary) {
        watch.tick(now);
        watch.start(timer, run.location);
      } else {
        ThreadMeter.settleJoin(watch, run.joinOf(meter.leftRun, meter.leftFork), run.forked);
        watch.tick(run.forked);
        watch.swap(Timer.OMP_fork_barrier, run.location);
        watch.tick(now);
        watch.swap(timer, run.location);
      }
      return;
    }
    // The join barrier has just read the clock.
    run.memberEnded(thread.threadNum(), watch, watch.top());
    meter.justReduced = false;
    if (primary) {
      run.joined = watch.lastTick();
      meter.ledRun = run;
      watch.stop();
    } else {
      meter.leftRun = run;
      meter.leftFork = run.forked;
      watch.swap(Timer.OMP_join_barrier, run.location);
      watch.top().own = meter.joinSoFar;
      watch.top().taskTimer = Timer.OMP_task_join_bar;
    }
  }

  @Override
  public void work(
      ThreadInfo thread, Endpoint endpoint, WorkKind kind, long count, SourceLocation location) {
    ThreadMeter meter = meter(thread);
    Stopwatch watch = meter.watch;
    // The loop of a combined construct begins with its region.
    if (endpoint != BEGIN || !watch.top().isRegionAt(location)) {
      watch.tick(System.nanoTime());
    }
    WorkNames names = WorkNames.of(kind);
    if (endpoint == BEGIN) {
      meter.justReduced = false;
      if (names.counter != null) {
        watch.tally().count(names.counter);
      }
      watch.start(names.timer, location).loop().begin(watch.lastTick());
      return;
    }
    Frame frame = watch.top();
    if (names.scheduling != null) {
      watch.divert(names.scheduling, frame.loop().schedulingNanos(frame.own));
    }
    if (names.iterations != null) {
      watch.tally().samples(names.iterations).add((double) frame.loop().iterations);
    }
    if (kind != WorkKind.TASKLOOP) {
      SiteTally site = site(thread, watch, location, SiteTally.Kind.COLLECTIVE);
      if (site.kind != SiteTally.Kind.REGION) {
        site.call(thread.threadNum());
        addTime(site, thread.threadNum(), watch, frame);
      }
      if (thread.threadNum() == 0) {
        site.schedule = kind;
        site.iterations += (double) count;
        if (names.totalIterations != null) {
          watch.tally().samples(names.totalIterations).add((double) count);
        }
      }
    }
    if (kind == WorkKind.SINGLE_OTHER) {
      watch.discard();
    } else {
      watch.stop();
    }
    meter.justEndedRegionLoop = watch.top().isRegionAt(location);
  }

  @Override
  public void chunkRequest(ThreadInfo thread) {
    meter(thread).watch.top().loop().request();
  }

  @Override
  public void dispatch(ThreadInfo thread, DispatchKind kind, long first, long count) {
    if (kind != DispatchKind.TASKLOOP_CHUNK) {
      meter(thread).watch.top().loop().dispatch(count);
    }
  }

  @Override
  public void masked(ThreadInfo thread, Endpoint endpoint, SourceLocation location) {
    Stopwatch watch = ticked(thread).watch;
    if (endpoint == BEGIN) {
      boolean master = location.directive().contains("master");
      watch.tally().count(master ? Counter.OMP_MASTER : Counter.OMP_MASKED);
      watch.start(master ? Timer.OMP_master : Timer.OMP_masked, location);
    } else {
      endIndividual(thread, watch);
    }
  }

  @Override
  public void reduction(ThreadInfo thread, Endpoint endpoint) {
    ThreadMeter meter = ticked(thread);
    if (endpoint == BEGIN) {
      meter.watch.start(Timer.OMP_reduction, meter.watch.top().location);
    } else {
      meter.watch.stop();
      meter.watch.tally().count(Counter.REDUCE_nowait);
      meter.justReduced = meter.watch.top().timer.activity == Activity.WORK;
    }
  }

  @Override
  public void syncRegionWait(
      ThreadInfo thread, Endpoint endpoint, SyncKind kind, @Nullable SourceLocation location) {
    ThreadMeter meter = meter(thread);
    Stopwatch watch = meter.watch;
    if (endpoint == BEGIN) {
      if (!meter.justEndedRegionLoop) {
        watch.tick(System.nanoTime());
      }
      meter.justEndedRegionLoop = false;
      beginWait(meter, kind, location);
      return;
    }
    Frame wait = watch.top();
    if (wait.timer == Timer.OMP_join_barrier && thread.threadNum() != 0) {
      // A worker's wait goes on after its implicit task, and makes one sample.
      meter.joinSoFar = watch.suspend();
      return;
    }
    watch.tick(System.nanoTime());
    if (wait.timer == Timer.OMP_plain_barrier && location != null) {
      SiteTally site = site(thread, watch, location, SiteTally.Kind.COLLECTIVE);
      if (site.kind != SiteTally.Kind.REGION) {
        addTime(site, thread.threadNum(), watch, wait); // With the tasks that it ran meanwhile.
        if (kind == SyncKind.BARRIER_EXPLICIT) {
          site.call(thread.threadNum());
        }
      }
    }
    watch.stop();
  }

  private static void beginWait(ThreadMeter meter, SyncKind kind, @Nullable SourceLocation at) {
    Stopwatch watch = meter.watch;
    Tally tally = watch.tally();
    switch (kind) {
      case BARRIER_IMPLICIT_PARALLEL, BARRIER_TEAMS ->
          watch.start(Timer.OMP_join_barrier, at).taskTimer = Timer.OMP_task_join_bar;
      case BARRIER_EXPLICIT, BARRIER_IMPLICIT_WORKSHARE, BARRIER_IMPLEMENTATION -> {
        tally.count(Counter.OMP_BARRIER);
        if (meter.justReduced
            && kind != SyncKind.BARRIER_EXPLICIT
            && tally.uncount(Counter.REDUCE_nowait)) {
          tally.count(Counter.REDUCE_wait);
        }
        watch.start(Timer.OMP_plain_barrier, at).taskTimer = Timer.OMP_task_plain_bar;
      }
      case TASKWAIT -> watch.start(Timer.OMP_task_wait, at).taskTimer = Timer.OMP_task_taskwait;
      case TASKGROUP -> watch.start(Timer.OMP_task_wait, at).taskTimer = Timer.OMP_task_taskgroup;
      case TASKYIELD -> {
        tally.count(Counter.OMP_TASKYIELD);
        watch.start(Timer.OMP_task_wait, at).taskTimer = Timer.OMP_task_taskyield;
      }
    }
    meter.justReduced = false;
  }

  @Override
  public void taskSchedule(
      ThreadInfo thread, TaskInfo prior, TaskStatus status, @Nullable TaskInfo next) {
    if (next != null && (status == TaskStatus.SWITCH || status == TaskStatus.YIELD)) {
      Stopwatch watch = ticked(thread).watch;
      watch.tally().count(Counter.TASK_executed);
      if (next.creator() != thread) {
        watch.tally().count(Counter.TASK_stolen);
      }
      watch.start(watch.top().taskTimer, next.location());
    } else if (status == TaskStatus.COMPLETE || status == TaskStatus.DETACH) {
      ThreadMeter meter = ticked(thread);
      Frame task = meter.watch.top();
      endIndividual(thread, meter.watch);
      if (meter.leftRun != null
          && meter.watch.top().outer == null
          && meter.watch.top().timer == Timer.OMP_join_barrier) {
        meter.leftRun.memberHelped(thread.threadNum(), meter.watch, task);
      }
    }
  }

  @Override
  public void cancel(
      ThreadInfo thread, CancelKind kind, CancelStage stage, @Nullable SourceLocation location) {
    if (stage == CancelStage.DISCARDED_TASK) {
      meter(thread).watch.tally().count(Counter.TASK_cancelled);
    }
  }

  @Override
  public void mutexAcquire(
      ThreadInfo thread, MutexKind kind, long waitId, @Nullable SourceLocation location) {
    ThreadMeter meter = meter(thread);
    switch (kind) {
      case LOCK, NEST_LOCK -> meter.watch.tally().count(Counter.OMP_set_lock);
      case TEST_LOCK, TEST_NEST_LOCK -> meter.watch.tally().count(Counter.OMP_test_lock);
      case CRITICAL -> meter.watch.tally().count(Counter.OMP_CRITICAL);
      case ATOMIC, ORDERED -> {}
    }
    // No timer starts yet, because an attempt that fails has no further event.
    meter.mutexAsked = System.nanoTime();
    meter.mutexLocation = location;
  }

  @Override
  public void mutexAcquired(ThreadInfo thread, MutexKind kind, long waitId) {
    ThreadMeter meter = meter(thread);
    Stopwatch watch = meter.watch;
    SourceLocation location = meter.mutexLocation;
    watch.tick(meter.mutexAsked);
    watch.start(
        kind == MutexKind.CRITICAL ? Timer.OMP_critical_wait : Timer.OMP_lock_wait, location);
    watch.tick(System.nanoTime());
    long waited = watch.stop().own;
    if (kind == MutexKind.CRITICAL) {
      watch.start(Timer.OMP_critical, location);
      if (location != null) {
        site(thread, watch, location, SiteTally.Kind.INDIVIDUAL)
            .add(thread.threadNum(), Activity.LOCK, waited);
      }
    }
  }

  @Override
  public void mutexReleased(ThreadInfo thread, MutexKind kind, long waitId) {
    if (kind == MutexKind.CRITICAL) {
      endIndividual(thread, ticked(thread).watch);
    }
  }

  /** These nest in themselves, as recursive tasks do, so each is charged its own time only. */
  private static void endIndividual(ThreadInfo thread, Stopwatch watch) {
    Frame frame = watch.stop();
    if (frame.location != null) {
      SiteTally site = site(thread, watch, frame.location, SiteTally.Kind.INDIVIDUAL);
      if (site.kind != SiteTally.Kind.REGION) {
        site.call(thread.threadNum());
        site.add(thread.threadNum(), Activity.WORK, frame.own);
      }
    }
  }

  private static void addTime(SiteTally site, int threadNum, Stopwatch watch, Frame frame) {
    site.add(threadNum, Activity.WORK, watch.spentIn(frame, Activity.WORK));
    site.add(threadNum, Activity.BARRIER, watch.spentIn(frame, Activity.BARRIER));
    site.add(threadNum, Activity.LOCK, watch.spentIn(frame, Activity.LOCK));
    site.add(threadNum, Activity.OVERHEAD, watch.spentIn(frame, Activity.OVERHEAD));
  }

  /** The loop of a combined construct shares the region's row, which the primary thread fills. */
  private static SiteTally site(
      ThreadInfo thread, Stopwatch watch, SourceLocation location, SiteTally.Kind kind) {
    TaskInfo task = thread.task();
    RegionInfo region = task == null ? null : task.region();
    SourceLocation enclosing = region == null ? null : region.location();
    if (enclosing != null && enclosing.id() == location.id()) {
      return watch.tally().site(location, SiteTally.Kind.REGION);
    }
    SiteTally site = watch.tally().site(location, kind);
    site.enclosing = enclosing;
    return site;
  }
}
