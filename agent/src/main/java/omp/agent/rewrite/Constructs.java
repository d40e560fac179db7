package omp.agent.rewrite;

import omp.agent.flow.Variable;
import omp.agent.model.Directive;
import omp.agent.model.Leaf;
import omp.agent.scan.Construct;
import omp.agent.sharing.Plan;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.LdcInsnNode;

/** Hands each construct to its emitter. An emitter falls out where the construct ends. */
final class Constructs {
  private Constructs() {}

  /** Emits a construct that the copier has met, and the jump to where its code goes on. */
  static void emit(Scope outer, Plan plan, Copier enclosing) {
    Construct construct = plan.construct;
    Scope scope = outer.child(plan);
    int mark = scope.code.markTemporaries();
    scope.atMarker();
    if (construct.directive.shape() == Directive.Shape.BLOCK) {
      assignBlanks(scope, plan);
    }
    Leaf leaf = construct.directive.leaves().get(0);
    if (construct.isLoop() || construct.is(Leaf.SECTIONS)) {
      new LoopEmitter(scope, plan).emit();
    } else if (construct.directive.shape() != Directive.Shape.LOOP) {
      switch (leaf) {
        case PARALLEL, TEAMS -> RegionEmitter.emitBlock(withMember(scope), plan);
        case TASK -> new TaskEmitter(withMember(scope), plan).emitTask();
        case SINGLE -> BlockEmitter.emitSingle(withMember(scope), plan);
        case MASKED, MASTER -> BlockEmitter.emitMasked(withMember(scope), plan);
        case CRITICAL, ORDERED, TASKGROUP ->
            BlockEmitter.emitBracketed(withMember(scope), plan, enclosing);
        case ATOMIC -> AtomicEmitter.emit(scope, construct);
        case FLUSH -> scope.code.call(Link.REGIONS, "flush");
        case SCAN -> {}
        default -> StandaloneEmitter.emit(withMember(scope), plan);
      }
    }
    if (construct.exits.isEmpty()) {
      emitDeadEnd(scope, plan);
    } else {
      scope.code.jump(Opcodes.GOTO, enclosing.label(construct.exits.get(0).resume));
    }
    scope.code.freeTemporaries(mark);
  }

  /** Finds the member, unless a construct around this one has it. */
  private static Scope withMember(Scope scope) {
    if (scope.peek(Scope.MEMBER) == null) {
      scope.bind(Scope.MEMBER, scope.rewriting.member(scope.code));
    }
    return scope;
  }

  /**
   * The compiler knows that a block assigns a local; for a thread that skips the block, or only
   * starts it as a task, the verifier does not.
   */
  private static void assignBlanks(Scope scope, Plan plan) {
    Construct block = plan.construct;
    for (Variable local : scope.flow.locals(block.body)) {
      if (plan.isOuter(local) && !scope.flow.isAssigned(local, block.marker)) {
        Storage storage = scope.find(local);
        if (storage instanceof LazyCell lazy) {
          scope.code.pushZero(local.type);
          lazy.restart(scope.code);
        } else if (storage == null) {
          scope.code.pushZero(local.type);
          scope.home(local).store(scope.code);
        }
      }
    }
  }

  /**
   * After a block that always throws, the compiler has left no code. Threads that skipped the block
   * wait here for its exception to fail the team.
   */
  private static void emitDeadEnd(Scope scope, Plan plan) {
    Code code = scope.code;
    scope.withMember();
    code.call(Link.REGIONS, "barrier", scope.member(), CallSites.of(scope, plan));
    code.add(
        new LdcInsnNode(
            "no code follows "
                + plan.construct.quoted()
                + ", whose block always throws, but no thread ran the block"));
    code.call(Link.UNWOVEN, "refused");
    code.op(Opcodes.ACONST_NULL);
    code.op(Opcodes.ATHROW);
  }
}
