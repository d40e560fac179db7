package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.List;
import omp.agent.model.ClauseKind;
import omp.agent.model.Directive;
import omp.agent.model.Leaf;
import omp.agent.scan.Construct;
import omp.agent.sharing.Plan;
import omp.agent.sharing.Sharing;
import omp.internal.loop.Schedules;
import omp.internal.team.Cancelled;
import omp.internal.team.SiteFlags;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Loops and sections. The iterations pass through one or two stages, each of which deals a range
 * out, with private copies and results of its own. Every thread of a stage does this:
 *
 * <pre>
 * while (nextRun(loop)) {
 *   identities;
 *   while (next(loop)) run from(loop) .. to(loop), or hand that range to the next stage;
 *   deposit;
 * }
 * </pre>
 *
 * For a {@link SliceBody}, those two loops are in the runtime.
 */
final class LoopEmitter {
  /** Who gets the iterations. */
  private enum Stage {
    NEW_LEAGUE,
    LEAGUE,
    NEW_TEAM,
    TEAM,
    TASKS
  }

  private final Scope scope;
  private final Plan plan;
  private final Construct construct;
  private final Iterations iterations;
  private final List<Stage> stages = new ArrayList<>();

  /** Where a fork goes instead if its site has proved too short for one. */
  private @Nullable LabelNode shortcut;

  LoopEmitter(Scope scope, Plan plan) {
    this.scope = scope;
    this.plan = plan;
    construct = plan.construct;
    iterations = construct.isLoop() ? new NestIterations(plan) : new SectionIterations(plan);
    boolean inTeams = construct.parent != null && construct.parent.directive == Directive.TEAMS;
    if (construct.is(Leaf.TEAMS)) {
      stages.add(Stage.NEW_LEAGUE);
    } else if (construct.is(Leaf.DISTRIBUTE)
        || (construct.directive == Directive.LOOP && inTeams)) {
      stages.add(Stage.LEAGUE);
    }
    if (construct.is(Leaf.PARALLEL) || construct.directive == Directive.TEAMS_LOOP) {
      stages.add(Stage.NEW_TEAM);
    } else if (stages.isEmpty()) {
      stages.add(construct.makesTasks() ? Stage.TASKS : Stage.TEAM);
    }
  }

  void emit() {
    Code code = scope.code;
    Local total = iterations.count(scope);
    Privates.prepare(scope, plan);
    LabelNode end = scope.label();
    if (construct.isSerialLoop()) {
      runWhole(total);
    } else {
      LabelNode whole = !scope.rewriting.compact && mayNotFork() ? scope.label() : null;
      if (whole != null) {
        // The two passes of a scan pay off later than one would.
        int weight = plan.scan != null ? plan.footprint.weight / 2 : plan.footprint.weight;
        // The site is not even linked until a run is long enough to need it.
        code.call(
            Link.REGIONS,
            "worthForking",
            total,
            Constant.of(weight),
            Constant.of(construct.is(Leaf.SIMD) && showsSplit()));
        code.jump(Opcodes.IFEQ, whole);
        // Where the split shows in the result, the choice must not depend on a clock.
        shortcut = showsSplit() ? null : whole;
      }
      deal(0, scope.child(), Constant.ofLong(0), total);
      if (whole != null) {
        code.jump(Opcodes.GOTO, end);
        code.place(whole);
        runWhole(total);
      }
    }
    code.place(end);
    iterations.finish(scope);
  }

  private boolean showsSplit() {
    return (CallSites.flags(plan) & (SiteFlags.ROUNDING | SiteFlags.CARRIES_STATE)) != 0;
  }

  /** Whether a short run may stay on this thread, with no way for the program to tell. */
  private boolean mayNotFork() {
    for (Sharing sharing : plan.variables.values()) {
      if (sharing.isResult() && plan.parent != null && plan.meetsShared(sharing.variable)) {
        // Other threads merge into it too, which takes the totals of a fork.
        return false;
      }
    }
    boolean fixesPartition =
        construct.clauses.has(ClauseKind.SCHEDULE) || construct.clauses.has(ClauseKind.NUM_THREADS);
    return stages.get(0) == Stage.NEW_TEAM
        && (CallSites.flags(plan) & SiteFlags.STRAIGHT) != 0
        && !(showsSplit() && fixesPartition);
  }

  /** Runs all iterations here, with results going straight to the outer variables. */
  private void runWhole(Local total) {
    Scope whole = new Privates(scope, plan).makeUnreturned().scope;
    whole.exclusive |= plan.parent == null && !construct.isSerialLoop();
    whole.bindEscapes(plan.escapes);
    iterations.run(whole, new Slices(scope.code, scope.code.keepLong(0), total));
  }

  /** Emits one stage, for the iterations from {@code from} up to {@code to}. */
  private void deal(int position, Scope here, Storage from, Storage to) {
    boolean last = position == stages.size() - 1;
    int flags =
        last
            ? CallSites.flags(plan)
            : (CallSites.flags(plan)
                    & ~(SiteFlags.STRAIGHT | SiteFlags.CALLS_NOTHING | SiteFlags.CANCELLABLE))
                | SiteFlags.UNSLICED;
    Stage stage = stages.get(position);
    if (stage != Stage.NEW_TEAM || shortcut == null) {
      here.withMember();
    }
    switch (stage) {
      case NEW_LEAGUE, NEW_TEAM -> {
        RegionEmitter region = new RegionEmitter(here, plan, stage == Stage.NEW_LEAGUE);
        workInOutline(position, region.outline, last && SliceBody.suits(plan));
        if (stage == Stage.NEW_LEAGUE) {
          region.fork(
              flags,
              from,
              to,
              Constant.of(Schedules.STATIC),
              LoopSchedule.countOf(here, construct, ClauseKind.DIST_SCHEDULE));
        } else {
          LoopSchedule schedule = LoopSchedule.of(here, plan, iterations, to);
          region.unlessShort(shortcut, to).fork(flags, from, to, schedule.kind, schedule.chunk);
        }
      }
      case LEAGUE, TEAM ->
          dealInPlace(position, here, CallSites.of(here, plan, flags, null), from, to);
      case TASKS -> dealToTasks(here, flags, from, to);
    }
  }

  private void workInOutline(int position, Outline outline, boolean bySlice) {
    Scope body = outline.scope;
    Local loop = body.code.keepCall(Link.LOOPS, "current", body.member());
    if (bySlice) {
      outline.runsBySlice();
      SliceBody.emit(body, plan, iterations, loop);
    } else {
      work(position, body, loop);
    }
  }

  private void dealToTasks(Scope here, int flags, Storage from, Storage to) {
    Outline outline = new Outline(here, plan);
    workInOutline(0, outline, false);
    outline.finish();
    Local site = CallSites.of(here, plan, flags, outline);
    Local pattern = new TaskEmitter(here, plan).create(outline, site);
    Local totals =
        here.code.keepCall(
            Link.TASKS,
            "taskloop",
            here.member(),
            pattern,
            from,
            to,
            LoopSchedule.countOf(here, construct, ClauseKind.GRAINSIZE),
            LoopSchedule.countOf(here, construct, ClauseKind.NUM_TASKS),
            Constant.of(construct.clauses.has(ClauseKind.NOGROUP)));
    Totals.apply(here, plan, totals, site);
  }

  /** The last thread to finish applies the results, and passes them on if each has its own. */
  private void dealInPlace(int position, Scope here, Local site, Storage from, Storage to) {
    Code code = here.code;
    boolean team = stages.get(position) == Stage.TEAM;
    Broadcast broadcast = new Broadcast(code);
    for (Sharing result : plan.results()) {
      if (team && plan.broadcasts(result)) {
        broadcast.add(here.storage(result.variable), result.type, result.reducesInPlace());
      }
    }
    Local loop;
    if (team) {
      LoopSchedule schedule = LoopSchedule.of(here, plan, iterations, to);
      loop =
          code.keepCall(
              Link.LOOPS, "begin", here.member(), site, from, to, schedule.kind, schedule.chunk);
    } else {
      loop =
          code.keepCall(
              Link.LOOPS,
              "beginDistribute",
              here.member(),
              site,
              from,
              to,
              LoopSchedule.countOf(here, construct, ClauseKind.DIST_SCHEDULE));
    }
    Bracket bracket = new Bracket(here);
    work(position, here, loop);
    if (!plan.results().isEmpty()) {
      LabelNode early = here.label();
      code.call(Link.LOOPS, "fold", loop);
      code.jump(Opcodes.IFEQ, early);
      Totals.apply(here, plan, code.keepCall(Link.LOOPS, "totals", loop), site);
      broadcast.send();
      code.place(early);
    }
    code.call(Link.LOOPS, "abandon", loop, bracket.beginFailure());
    bracket.rethrow();
    code.call(
        Link.LOOPS,
        "end",
        loop,
        Constant.of(team && broadcast.isEmpty() && !construct.clauses.has(ClauseKind.NOWAIT)));
    broadcast.receive(here.member(), site);
  }

  /** One thread's part in a stage. */
  private void work(int position, Scope outer, Local loop) {
    Code code = outer.code;
    Privates privates = new Privates(outer, plan).makeAll();
    Scope here = privates.scope;
    if (construct.clauses.doacross > 0) {
      ((NestIterations) iterations).describe(here, loop);
    }
    boolean tallies = !plan.tallies.isEmpty() && position == stages.size() - 1;
    TallyCopies copies = tallies ? new TallyCopies(here, plan, loop) : null;
    LabelNode done = here.label();
    LabelNode run = code.place(here.label());
    code.call(Link.LOOPS, "nextRun", loop);
    code.jump(Opcodes.IFEQ, done);
    privates.beginRun();
    if (position < stages.size() - 1) {
      handOn(position + 1, here, new Slices(loop, privates));
    } else if (plan.scan != null) {
      new ScanPasses(plan, plan.scan, privates).emit((NestIterations) iterations, loop);
    } else {
      runUntilCancelled(here, new Slices(loop, privates));
    }
    if (!plan.results().isEmpty()) {
      privates.deposit(code.keepCall(Link.LOOPS, "results", loop));
    }
    code.jump(Opcodes.GOTO, run);
    code.place(done);
    if (copies != null) {
      copies.addUp();
    }
  }

  private void handOn(int position, Scope here, Slices slices) {
    LabelNode done = here.label();
    LabelNode next = here.code.place(here.label());
    slices.fetch(done);
    deal(position, here.child(), slices.from, slices.to);
    here.code.jump(Opcodes.GOTO, next);
    here.code.place(done);
  }

  private void runUntilCancelled(Scope here, Slices slices) {
    Code code = here.code;
    if ((CallSites.flags(plan) & SiteFlags.CANCELLABLE) == 0 || construct.makesTasks()) {
      iterations.run(here, slices);
      return;
    }
    LabelNode cancelled = here.label();
    LabelNode done = here.label();
    List<TryCatchBlockNode> outer =
        code.pushHandler(cancelled, Type.getInternalName(Cancelled.class));
    iterations.run(here, slices);
    code.handlers = outer;
    code.jump(Opcodes.GOTO, done);
    code.place(cancelled);
    code.op(Opcodes.POP);
    code.place(done);
  }
}
