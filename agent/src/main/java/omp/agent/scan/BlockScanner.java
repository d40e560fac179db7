package omp.agent.scan;

import java.util.BitSet;
import omp.agent.flow.Graph;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.model.Leaf;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Finds the block that a marker opens.
 *
 * <pre>
 * try (var r = Omp.single()) { body }
 *
 *          Omp.single, astore r
 *          body
 * exit:    aload r, [ifnull, aload r], close      once for each way out of the body
 * resume:  ...
 * handler: astore t, aload r, ..., close, athrow
 * </pre>
 *
 * The body is what runs between the store and a load of the resource. The closing code and the
 * handler that closes are left behind, unreachable.
 */
final class BlockScanner {
  /** More than any compiler, with coverage probes, puts between a load and the close. */
  private static final int LONGEST_CLOSE = 24;

  private final Construct block;
  private final MethodFlow flow;
  private final Graph graph;
  private final Variable resource;
  private final int store;

  private BlockScanner(Construct block) {
    this.block = block;
    flow = block.flow;
    graph = flow.graph;
    store = flow.consumer(block.marker);
    Variable stored = flow.variable(store);
    if (stored == null || flow.opcode(store) != Opcodes.ASTORE) {
      throw notAResource(block.marker);
    }
    resource = stored;
  }

  static void scan(Construct block) {
    new BlockScanner(block).findBody();
  }

  private Refused notAResource(int at) {
    return new Refused(
        at,
        "the marker of "
            + block.quoted()
            + " is not the resource of a try statement, or is put to other use",
        "write try (var r = Omp." + block.directive.marker() + "()) { ... }");
  }

  private void findBody() {
    block.entry = store + 1;
    block.boundary = resource.slot;
    block.declared = block.entry;
    BitSet allowed = graph.all();
    allowed.andNot(graph.catchers(block.marker));
    int closingHandler = closingHandler();
    if (closingHandler >= 0) {
      allowed.clear(closingHandler);
      block.declared = closingHandler;
    }
    for (int i = 0; i < graph.size(); i++) {
      if (flow.reads(i, resource)) {
        allowed.clear(i);
      }
    }
    block.body = graph.reach(block.entry, allowed);
    BitSet statements = (BitSet) block.body.clone();
    statements.andNot(flow.probes);
    if (closingHandler < 0 && !statements.isEmpty()) {
      throw notAResource(block.marker);
    }
    block.extent.set(block.marker, store + 1);
    block.extent.or(block.body);
    for (int i = block.body.nextSetBit(0); i >= 0; i = block.body.nextSetBit(i + 1)) {
      if (Insns.returns(flow.insn(i)) || i == block.marker) {
        throw notAResource(block.marker);
      }
    }
    BitSet exits =
        block.body.isEmpty() ? Graph.range(block.entry, block.entry + 1) : graph.exits(block.body);
    for (int exit = exits.nextSetBit(0); exit >= 0; exit = exits.nextSetBit(exit + 1)) {
      int close = closeAfter(exit);
      if (close < 0) {
        throw notAResource(exit);
      }
      block.exits.add(new Construct.Exit(exit, close + 1));
    }
    if (!block.is(Leaf.CRITICAL) && !block.is(Leaf.ORDERED) && !block.is(Leaf.TASKGROUP)) {
      checkOneExit();
    }
  }

  /** The outermost handler that starts with the body, if it closes the resource; else -1. */
  private int closingHandler() {
    BitSet outer = graph.catchers(block.marker);
    int found = -1;
    for (TryCatchBlockNode handler : graph.handlers(block.entry)) {
      int start = graph.indexOf(handler.handler);
      if (!outer.get(start)) {
        boolean catchesAll = handler.type == null || handler.type.equals("java/lang/Throwable");
        found = catchesAll && closeAfter(start) >= 0 ? start : -1;
      }
    }
    return found;
  }

  /** The call that closes the resource, if nothing of the user's runs before it; else -1. */
  private int closeAfter(int start) {
    int at = start;
    for (int steps = 0; steps < LONGEST_CLOSE; steps++) {
      at = flow.skipJumps(at);
      if (flow.insn(at) instanceof MethodInsnNode call) {
        return call.name.equals("close") && flow.reads(flow.operand(at, 0), resource) ? at : -1;
      }
      switch (flow.opcode(at)) {
        case Opcodes.ALOAD, Opcodes.ASTORE, Opcodes.IFNULL, Opcodes.CHECKCAST -> at++;
        // With several resources, ecj first looks whether an inner one has failed.
        case Opcodes.IFNONNULL ->
            at = flow.reads(flow.operand(at, 0), resource) ? graph.successors(at)[1] : at + 1;
        default -> {
          return -1;
        }
      }
    }
    return -1;
  }

  /** Threads that do not run the body must know where to go on, with nothing from inside it. */
  private void checkOneExit() {
    for (Construct.Exit exit : block.exits) {
      boolean jumps = block.exits.size() > 1;
      for (Variable local : flow.locals(block.body)) {
        jumps |=
            local.slot > block.boundary
                && flow.readsBeforeWrite(local, exit.resume, graph.all(), new BitSet());
      }
      if (jumps) {
        throw new Refused(
            exit.at,
            "a return, break or continue leaves the block of " + block.quoted(),
            "let the block run to its end, and keep the outcome in a variable");
      }
    }
  }
}
