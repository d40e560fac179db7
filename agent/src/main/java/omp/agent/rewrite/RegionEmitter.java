package omp.agent.rewrite;

import java.util.Objects;
import omp.agent.flow.Insns;
import omp.agent.model.ClauseKind;
import omp.agent.model.Leaf;
import omp.agent.scan.Argument;
import omp.agent.scan.Construct;
import omp.agent.scan.Item;
import omp.agent.sharing.Plan;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.LabelNode;

/**
 * Forks a team or a league.
 *
 * <pre>
 * fork = prepare(site);
 * try { clauses; fill the arrays; totals = run(fork); apply totals } finally { copy back; release(fork) }
 * </pre>
 */
final class RegionEmitter {
  /** The body, which the user of this class emits between construction and {@link #fork}. */
  final Outline outline;

  private final Scope scope;
  private final Plan plan;
  private final Code code;
  private final boolean league;
  private @Nullable LabelNode shortcut;
  private @Nullable Storage trips;

  RegionEmitter(Scope scope, Plan plan, boolean league) {
    this.scope = scope;
    this.plan = plan;
    this.league = league;
    code = scope.code;
    outline = new Outline(scope, plan);
    if (!league) {
      copyIn();
    }
  }

  /** A {@code parallel} or {@code teams} block. */
  static void emitBlock(Scope scope, Plan plan) {
    Privates.prepare(scope, plan);
    RegionEmitter region = new RegionEmitter(scope, plan, plan.construct.is(Leaf.TEAMS));
    Scope body = region.outline.scope;
    Privates privates = new Privates(body, plan).makeAll();
    privates.beginRun();
    Copier.copyBody(privates.scope, plan.construct);
    if (!plan.results().isEmpty()) {
      privates.deposit(body.code.keepCall(Link.REGIONS, "results", body.member()));
    }
    region.fork(CallSites.flags(plan));
  }

  /** The primary thread may change its own copy at once, so the others copy from a snapshot. */
  private void copyIn() {
    Scope body = outline.scope;
    for (Item item : plan.construct.clauses.items(ClauseKind.COPYIN)) {
      scope.storage(Objects.requireNonNull(item.variable)).load(code);
      copyIfObject(code, item);
      scope.bind(item, code.keep(item.type));
      LabelNode primary = new LabelNode();
      body.code.callStatic("omp/Omp", "getThreadNum", "()I");
      body.code.jump(Opcodes.IFEQ, primary);
      body.value(item).load(body.code);
      copyIfObject(body.code, item);
      body.storage(item.variable).store(body.code);
      body.code.place(primary);
    }
  }

  private static void copyIfObject(Code code, Item item) {
    if (Insns.isReference(item.type)) {
      code.call(Link.COPIES, "copyIfPossible");
      code.cast(item.type);
    }
  }

  /** Makes the fork jump to the label, if there is one, when so many trips are too few for it. */
  RegionEmitter unlessShort(@Nullable LabelNode label, Storage tripCount) {
    shortcut = label;
    trips = tripCount;
    return this;
  }

  /**
   * Ends the body and emits the fork.
   *
   * @param range for a loop: its first iteration, end, schedule and chunk
   */
  void fork(int flags, Storage... range) {
    outline.finish();
    scope.atMarker();
    Local site = CallSites.of(scope, plan, flags, outline);
    if (shortcut != null && trips != null) {
      code.call(Link.REGIONS, "isShort", site, trips);
      code.jump(Opcodes.IFNE, shortcut);
      scope.withMember();
    }
    Local fork =
        code.keepCall(
            Link.REGIONS,
            "prepare",
            scope.member(),
            site,
            Constant.of(outline.words),
            Constant.of(outline.refs));
    Bracket prepared = new Bracket(scope);
    configure(fork, range);
    Local words = outline.words > 0 ? code.keepCall(Link.REGIONS, "words", fork) : fork;
    Local refs = outline.refs > 0 ? code.keepCall(Link.REGIONS, "refs", fork) : fork;
    outline.fill(words, refs, true);
    Bracket running = new Bracket(scope);
    Local totals = code.keepCall(Link.REGIONS, "run", fork);
    running.beginFailure();
    outline.copyBack(words, refs);
    running.rethrow();
    outline.copyBack(words, refs);
    Totals.apply(scope, plan, totals, site);
    prepared.beginFailure();
    code.call(Link.REGIONS, "release", fork);
    prepared.rethrow();
    code.call(Link.REGIONS, "release", fork);
  }

  private void configure(Local fork, Storage[] range) {
    Construct construct = plan.construct;
    if (league) {
      code.call(Link.REGIONS, "league", fork);
      pass(fork, ClauseKind.NUM_TEAMS);
      pass(fork, ClauseKind.THREAD_LIMIT);
    } else {
      pass(fork, ClauseKind.NUM_THREADS);
      if (construct.clauses.procBind >= 0) {
        code.call(Link.REGIONS, "procBind", fork, Constant.of(construct.clauses.procBind));
      }
    }
    if (!league || !construct.is(Leaf.PARALLEL)) {
      pass(fork, ClauseKind.IF);
    }
    if (range.length > 0) {
      fork.load(code);
      code.call(Link.REGIONS, "range", range);
    }
    if (!plan.hazards.isEmpty()) {
      HazardTests.emit(scope, plan, fork);
    }
  }

  /** The link method has the name of the clause's own. */
  private void pass(Local fork, ClauseKind clause) {
    Argument argument = plan.construct.clauses.argument(clause);
    if (argument != null) {
      code.call(Link.REGIONS, clause.method(), fork, scope.value(argument));
    }
  }
}
