package omp.agent.rewrite;

import omp.agent.model.ClauseKind;
import omp.agent.model.Leaf;
import omp.agent.scan.Argument;
import omp.agent.scan.Clauses;
import omp.agent.scan.Construct;
import omp.agent.sharing.Plan;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * A task. Most tasks run at once on the thread that meets them, so a plain one has its body twice:
 * in place, where it costs no allocation, and outlined.
 *
 * <pre>
 * if (beginInline()) { body; endInline(); } else { submit(create(site, words, refs)); }
 * </pre>
 */
final class TaskEmitter {
  /** Beyond these, the second copy would cost more in code than it saves in time. */
  private static final int LONGEST_INLINE = 300;

  private static final int MOST_NESTED = 2;

  private final Scope scope;
  private final Plan plan;
  private final Construct construct;
  private final Code code;

  TaskEmitter(Scope scope, Plan plan) {
    this.scope = scope;
    this.plan = plan;
    construct = plan.construct;
    code = scope.code;
  }

  void emitTask() {
    Privates.prepare(scope, plan);
    Scope copies = new Privates(scope, plan).makeUnreturned().scope;
    Outline outline = new Outline(copies, plan);
    emitOutlinedBody(outline.scope);
    outline.finish();
    Local site = CallSites.of(scope, plan, CallSites.flags(plan), outline);
    LabelNode end = scope.label();
    if (!scope.rewriting.compact && hasInlineCopy()) {
      LabelNode deferred = new LabelNode();
      code.call(Link.TASKS, "beginInline", scope.member(), site, mayDefer());
      code.jump(Opcodes.IFEQ, deferred);
      emitInlineBody(copies.child());
      code.jump(Opcodes.GOTO, end);
      code.place(deferred);
    }
    Local task = create(outline, site);
    Dependences.emit(scope, construct, task);
    code.call(Link.TASKS, "submit", scope.member(), task);
    code.place(end);
  }

  private void emitOutlinedBody(Scope root) {
    Privates privates = new Privates(root, plan).makeReturned();
    privates.scope.bindEscapes(plan.escapes);
    privates.beginRun();
    Copier.copyBody(privates.scope, construct);
    if (!plan.results().isEmpty()) {
      privates.drain();
      Totals.absorb(root, plan, privates.scope, CallSites.of(root, plan));
    }
  }

  private void emitInlineBody(Scope body) {
    body.bindEscapes(plan.escapes);
    Bracket bracket = new Bracket(scope);
    Copier.copyBody(body, construct);
    Local thrown = bracket.beginFailure();
    code.call(Link.TASKS, "failInline", scope.member(), thrown);
    thrown.store(code);
    bracket.rethrow();
    code.call(Link.TASKS, "endInline", scope.member());
  }

  private boolean hasInlineCopy() {
    Clauses clauses = construct.clauses;
    int nested = 0;
    for (Construct inner : construct.descendants()) {
      nested += inner.isOutlined() ? 1 : 0;
    }
    boolean needsRecord =
        clauses.has(ClauseKind.DEPEND)
            || clauses.has(ClauseKind.DETACH)
            || clauses.has(ClauseKind.FINAL)
            || clauses.has(ClauseKind.PRIORITY);
    boolean cancels =
        construct.contains(Leaf.CANCEL) || construct.contains(Leaf.CANCELLATION_POINT);
    return !needsRecord
        && !cancels
        && plan.results().isEmpty()
        && nested <= MOST_NESTED
        && construct.body.cardinality() <= LONGEST_INLINE;
  }

  /** A body that always throws is not deferred, as the compiler has left no code after it. */
  private Storage mayDefer() {
    Argument condition = construct.clauses.argument(ClauseKind.IF);
    boolean never = plan.needsHeldLock || construct.exits.isEmpty();
    return never || condition == null ? Constant.of(!never) : scope.value(condition);
  }

  /** The runtime's task for a finished outline, with the clauses that say when it may run. */
  Local create(Outline outline, Local site) {
    Local words = array(outline.words, Bits.WORDS);
    Local refs = array(outline.refs, Bits.REFS);
    outline.fill(words, refs, false);
    Local task = code.keepCall(Link.TASKS, "create", site, words, refs);
    if (construct.clauses.has(ClauseKind.IF) || plan.needsHeldLock || construct.exits.isEmpty()) {
      code.call(Link.TASKS, "when", task, mayDefer());
    }
    for (ClauseKind clause :
        new ClauseKind[] {ClauseKind.FINAL, ClauseKind.PRIORITY, ClauseKind.DETACH}) {
      Argument argument = construct.clauses.argument(clause);
      if (argument != null) {
        code.call(Link.TASKS, clause.method(), task, scope.value(argument));
      }
    }
    return task;
  }

  private Local array(int length, Type type) {
    if (length == 0) {
      return code.keepZero(type);
    }
    code.push(length);
    code.add(
        type.equals(Bits.WORDS)
            ? new IntInsnNode(Opcodes.NEWARRAY, Opcodes.T_LONG)
            : new TypeInsnNode(Opcodes.ANEWARRAY, "java/lang/Object"));
    return code.keep(type);
  }

  void emitWait() {
    Local site = CallSites.of(scope, plan);
    if (construct.clauses.has(ClauseKind.DEPEND)) {
      Local task = code.keepCall(Link.TASKS, "createWait", site);
      Dependences.emit(scope, construct, task);
      code.call(Link.TASKS, "submit", scope.member(), task);
    } else {
      // The JIT inlines this test, but not the wait with all that it may run.
      LabelNode done = scope.label();
      code.call(Link.TASKS, "mayWait", scope.member());
      code.jump(Opcodes.IFEQ, done);
      code.call(Link.TASKS, "taskwait", scope.member(), site);
      code.place(done);
    }
  }
}
