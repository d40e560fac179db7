package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import omp.agent.flow.Insns;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import omp.agent.model.Leaf;
import omp.agent.scan.Argument;
import omp.agent.scan.Construct;
import omp.agent.scan.Item;
import omp.agent.sharing.Plan;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;

/** The blocks that stay in their method, between two calls of the runtime. */
final class BlockEmitter {
  private BlockEmitter() {}

  /** {@code ran = single(); if (ran) body; endSingle(ran); copyprivate}. */
  static void emitSingle(Scope scope, Plan plan) {
    Code code = scope.code;
    Construct single = plan.construct;
    Local site = CallSites.of(scope, plan);
    Broadcast broadcast = new Broadcast(code);
    for (Item item : single.clauses.items(ClauseKind.COPYPRIVATE)) {
      Variable variable = Objects.requireNonNull(item.variable);
      Storage storage = scope.storage(variable);
      // What all threads share already has the value.
      if (!(storage instanceof Cell) && !(storage instanceof FieldStorage)) {
        broadcast.add(
            storage, Insns.isReference(item.type) ? single.typeOf(variable) : item.type, false);
      }
    }
    Constant nowait = Constant.of(single.clauses.has(ClauseKind.NOWAIT) || !broadcast.isEmpty());
    LabelNode end = scope.label();
    Local ran = code.keepCall(Link.REGIONS, "single", scope.member(), site, nowait);
    ran.load(code);
    code.jump(Opcodes.IFEQ, end);
    Bracket bracket = new Bracket(scope);
    Copier.copyBody(new Privates(scope, plan).makeAll().scope, single);
    code.call(Link.REGIONS, "abandon", scope.member(), bracket.beginFailure());
    bracket.rethrow();
    broadcast.send();
    code.place(end);
    code.call(Link.REGIONS, "endSingle", scope.member(), site, ran, nowait);
    broadcast.receive(scope.member(), site);
  }

  /** {@code if (masked(filter)) try { body } finally { endMasked() }}. */
  static void emitMasked(Scope scope, Plan plan) {
    Code code = scope.code;
    Local site = CallSites.of(scope, plan);
    Argument filter = plan.construct.clauses.argument(ClauseKind.FILTER);
    LabelNode end = scope.label();
    code.call(
        Link.REGIONS,
        "masked",
        scope.member(),
        site,
        filter == null ? Constant.of(0) : scope.value(filter));
    code.jump(Opcodes.IFEQ, end);
    Bracket bracket = new Bracket(scope);
    Copier.copyBody(scope, plan.construct);
    bracket.beginFailure();
    code.call(Link.REGIONS, "endMasked", scope.member(), site);
    bracket.rethrow();
    code.call(Link.REGIONS, "endMasked", scope.member(), site);
    code.place(end);
  }

  /** {@code critical}, {@code ordered} and {@code taskgroup}: whoever meets them runs the body. */
  static void emitBracketed(Scope scope, Plan plan, Copier enclosing) {
    Code code = scope.code;
    Construct block = plan.construct;
    Local site = CallSites.of(scope, plan);
    Storage[] arguments =
        block.is(Leaf.CRITICAL)
            ? new Storage[] {mutex(code, block), scope.member(), site}
            : new Storage[] {scope.member(), site};
    Link link =
        block.is(Leaf.CRITICAL) ? Link.REGIONS : block.is(Leaf.ORDERED) ? Link.LOOPS : Link.TASKS;
    String leave =
        block.is(Leaf.CRITICAL) ? "exit" : block.is(Leaf.ORDERED) ? "exitOrdered" : "endGroup";
    code.call(
        link,
        block.is(Leaf.CRITICAL) ? "enter" : block.is(Leaf.ORDERED) ? "enterOrdered" : "beginGroup",
        arguments);
    Bracket bracket = new Bracket(scope);
    Copier copier = new Copier(scope, block.body);
    List<LabelNode> exits = new ArrayList<>();
    for (Construct.Exit exit : block.exits) {
      LabelNode label = new LabelNode();
      copier.exitAt(exit.at, label);
      exits.add(label);
    }
    copier.copy(block.entry);
    Local thrown = bracket.beginFailure();
    if (block.is(Leaf.TASKGROUP)) {
      code.call(link, "abandonGroup", scope.member(), thrown);
    } else {
      code.call(link, leave, arguments);
    }
    bracket.rethrow();
    for (int i = 0; i < exits.size(); i++) {
      code.place(exits.get(i));
      code.call(link, leave, arguments);
      code.jump(Opcodes.GOTO, enclosing.label(block.exits.get(i).resume));
    }
  }

  private static Local mutex(Code code, Construct critical) {
    Type mutex = Link.REGIONS.parameter("enter", 0);
    code.add(
        new InvokeDynamicInsnNode(
            "critical", "()" + mutex, Link.SITES.bootstrap("critical"), critical.clauses.name));
    return code.keep(mutex);
  }
}
