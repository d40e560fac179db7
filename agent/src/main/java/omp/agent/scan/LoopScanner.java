package omp.agent.scan;

import java.util.BitSet;
import java.util.Objects;
import omp.agent.flow.Expressions;
import omp.agent.flow.Graph;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Finds the loop, or the nest of loops, that a marker governs. */
final class LoopScanner {
  private final Construct loop;
  private final MethodFlow flow;
  private final Graph graph;
  private final Classes classes;

  private LoopScanner(Construct loop, Classes classes) {
    this.loop = loop;
    this.classes = classes;
    flow = loop.flow;
    graph = flow.graph;
  }

  static void scan(Construct loop, Classes classes) {
    new LoopScanner(loop, classes).findNest();
  }

  private void findNest() {
    Level level = levelAfter(loop.marker + 1);
    if (level == null) {
      if (!firstIterationThrows()) {
        throw new Refused(
            loop.marker,
            "no loop follows " + loop.quoted() + ", or its body always ends in break or return",
            "put a for loop that can repeat directly after it");
      }
      return;
    }
    loop.levels.add(level);
    loop.anchor = level.header;
    loop.declared = level.header;
    loop.extent.or(level.body);
    loop.extent.set(level.header, testOf(level.header) + 1);
    int resume = level.exit;
    int depth = Math.max(loop.clauses.collapse, loop.clauses.doacross);
    while (loop.levels.size() < depth) {
      level = nestedLevel(level, depth);
      loop.levels.add(level);
    }
    loop.body = level.body;
    loop.entry = level.entry;
    loop.exits.add(new Construct.Exit(level.header, resume));
  }

  /** The loop that control reaches from here through expressions and simple statements alone. */
  private @Nullable Level levelAfter(int start) {
    BitSet init = new BitSet();
    BitSet pending = Graph.range(start, start + 1);
    int header = -1;
    for (int i = start; i >= 0; i = pending.nextSetBit(0)) {
      pending.clear(i);
      BitSet members = flow.cycles.loopAt(i);
      if (members != null
          && !members.get(loop.marker)
          && !isLevel(i)
          && (header < 0 || header == i)) {
        header = i;
        continue;
      }
      boolean joinsStatements =
          flow.cycles.predecessors(i).size() > 1 && flow.depth(i) <= flow.depth(start);
      if (joinsStatements
          || graph.successors(i).length == 0
          || Scanner.directiveAt(flow.insn(i)) != null) {
        return null;
      }
      init.set(i);
      for (int next : graph.successors(i)) {
        pending.set(next, !init.get(next));
      }
    }
    if (header < 0) {
      return null;
    }
    refuseTry(init, header);
    Level level = takeApart(header, init);
    level.init = init;
    level.initEntry = start;
    return level;
  }

  /** The handler of a try in a switch expression would be left behind, outside the initialiser. */
  private void refuseTry(BitSet init, int header) {
    for (int i = init.nextSetBit(0); i >= 0; i = init.nextSetBit(i + 1)) {
      BitSet own = graph.catchers(i);
      own.andNot(graph.catchers(loop.marker));
      own.andNot(graph.catchers(header));
      if (!own.isEmpty()) {
        throw new Refused(
            i, "the loop's start has a try statement in it", "work the start out before the loop");
      }
    }
  }

  private boolean isLevel(int header) {
    for (Level level : loop.levels) {
      if (level.header == header) {
        return true;
      }
    }
    return false;
  }

  /** The jump that ends the loop, which must come before any statement of the loop. */
  private int testOf(int header) {
    BitSet members = Objects.requireNonNull(flow.cycles.loopAt(header));
    for (int i = header; members.get(i); i++) {
      int[] next = graph.successors(i);
      if (Insns.isConditionalJump(flow.insn(i)) && members.get(next[0]) != members.get(next[1])) {
        if (Expressions.firstEffect(flow, Graph.range(header, i)) < 0) {
          return i;
        }
        break;
      }
    }
    throw CountedLoop.notCounted(header, "it does not start with a test");
  }

  private Level takeApart(int header, BitSet init) {
    int test = testOf(header);
    int[] next = graph.successors(test);
    boolean fallsIntoBody = Objects.requireNonNull(flow.cycles.loopAt(header)).get(next[0]);
    int entry = next[fallsIntoBody ? 0 : 1];
    int exit = next[fallsIntoBody ? 1 : 0];
    BitSet body = bodyOf(header, entry, exit);
    Level level =
        IterableLoop.isTest(flow, test)
            ? IterableLoop.read(flow, classes, header, test, entry, init, body)
            : CountedLoop.read(flow, header, test, entry, body);
    level.body = body;
    level.entry = entry;
    level.exit = exit;
    return level;
  }

  /** All that one iteration can run. That is more than the natural loop: a throw never repeats. */
  private BitSet bodyOf(int header, int entry, int exit) {
    BitSet allowed = graph.all();
    allowed.andNot(graph.catchers(header));
    allowed.clear(header);
    allowed.clear(loop.marker);
    allowed.andNot(graph.reach(exit, allowed));
    BitSet body = graph.reach(entry, allowed);
    for (int i = body.nextSetBit(0); i >= 0; i = body.nextSetBit(i + 1)) {
      if (Insns.returns(flow.insn(i))) {
        throw jumpsOut(i, "a return leaves the loop of ");
      }
      for (int next : graph.successors(i)) {
        if (next != header && !body.get(next)) {
          throw jumpsOut(
              i, "a break, a continue of an outer loop, or a second test leaves the loop of ");
        }
      }
    }
    return body;
  }

  private Refused jumpsOut(int at, String what) {
    return new Refused(
        at, what + loop.quoted(), "skip iterations with continue, or stop early with 'cancel for'");
  }

  private Level nestedLevel(Level outer, int depth) {
    Level inner = levelAfter(outer.entry);
    int end = outer.iterates() ? outer.header : outer.increment.nextSetBit(0);
    if (inner == null
        || Expressions.firstEffect(flow, inner.init) >= 0
        || flow.skipJumps(inner.exit) != end
        || (!outer.iterates() && flow.skipJumps(outer.increment.length()) != outer.header)) {
      throw new Refused(
          loop.marker,
          loop.quoted() + " needs " + depth + " loops nested with no other statement between them",
          "move the statements into the innermost loop, or collapse fewer loops");
    }
    BitSet range = (BitSet) inner.init.clone();
    range.set(inner.header, testOf(inner.header));
    range.or(inner.increment);
    Level outermost = loop.levels.get(0);
    for (int i = range.nextSetBit(0); i >= 0; i = range.nextSetBit(i + 1)) {
      Variable variable = flow.variable(i);
      if (variable == null
          || (variable.equals(inner.counter) && !(inner.init.get(i) && flow.reads(i, variable)))) {
        continue;
      }
      boolean changes = !flow.writers(variable, outermost.body).isEmpty();
      boolean carried = flow.isAssigned(variable, outermost.header) && !loop.counts(variable);
      if (changes && (carried || !flow.writers(variable, inner.body).isEmpty())) {
        throw new Refused(
            i,
            "the code between the collapsed loops uses '"
                + flow.nameOf(variable, i)
                + "', which the loops change",
            "declare it between the loops and leave it unchanged, or collapse fewer loops");
      }
      inner.varies |= changes || loop.counts(variable);
    }
    inner.varies |= inner.iterates();
    if (inner.varies && loop.clauses.doacross > 0) {
      throw new Refused(
          inner.header,
          "the loops of ordered(" + loop.clauses.doacross + ") are not rectangular",
          "give the inner loops bounds that do not depend on the outer ones, and skip iterations with if");
    }
    return inner;
  }

  /** A body that always throws has no back edge. The serial code then is the whole answer. */
  private boolean firstIterationThrows() {
    int test = loop.marker + 1;
    for (int steps = 0; steps < graph.size() && graph.successors(test).length == 1; steps++) {
      test = graph.successors(test)[0];
    }
    BitSet allowed = graph.all();
    allowed.andNot(graph.catchers(test));
    allowed.clear(test);
    for (int branch : graph.successors(test)) {
      BitSet reached = graph.reach(branch, allowed);
      boolean throwsOnly = !reached.isEmpty() && graph.exits(reached).isEmpty();
      for (int i = reached.nextSetBit(0); i >= 0; i = reached.nextSetBit(i + 1)) {
        throwsOnly &= !Insns.returns(flow.insn(i));
      }
      if (throwsOnly && flow.opcode(test) != Opcodes.GOTO) {
        return true;
      }
    }
    return false;
  }
}
