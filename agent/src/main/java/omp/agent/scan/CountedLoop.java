package omp.agent.scan;

import java.util.BitSet;
import omp.agent.flow.Comparison;
import omp.agent.flow.Comparison.Relation;
import omp.agent.flow.Expressions;
import omp.agent.flow.Graph;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.IincInsnNode;

/**
 * Takes apart a loop with a counter. A for-each over an array compiles to one.
 *
 * <pre>
 * for (int i = first; i &lt; bound; i += step) body
 *
 * header: iload i, bound, if_icmpge exit
 *         body
 *         iload i, step, iadd, istore i, goto header
 * </pre>
 *
 * ecj puts the test after the increment and jumps to it first, which is the same graph.
 */
final class CountedLoop {
  private static final String FORM = "write it as for (int i = first; i < bound; i += step)";

  private CountedLoop() {}

  static Level read(MethodFlow flow, int header, int test, int entry, BitSet body) {
    Comparison comparison = Comparison.along(flow, test, entry);
    if (comparison == null) {
      throw notCounted(test, "its test compares no numbers");
    }
    Variable left = counterAt(flow, comparison.left, body);
    Variable right = counterAt(flow, comparison.right, body);
    Variable counter = left != null ? left : right;
    if (counter == null) {
      throw notCounted(
          test,
          "its test has no byte, short, char, int or long local, changed by the loop, alone on one side");
    }
    Level level = new Level(counter, header);
    level.counterFirst = left != null;
    level.compare = comparison.consumer;
    level.relation = level.counterFirst ? comparison.relation : comparison.relation.mirrored();
    level.bound = level.counterFirst ? comparison.right : comparison.left;
    level.boundType = flow.before(level.compare).getStack(flow.depth(level.compare) - 1).asType();
    if (level.relation == Relation.EQ) {
      throw notCounted(test, "its test is ==");
    }
    readIncrement(flow, level, body);
    int counterLoad =
        Expressions.unwidened(flow, level.counterFirst ? comparison.left : comparison.right);
    BitSet bound = Graph.range(header, test);
    bound.clear(counterLoad);
    checkInvariant(flow, "bound", bound, body);
    return level;
  }

  static Refused notCounted(int at, String why) {
    return new Refused(at, "the loop is not a counted loop: " + why, FORM);
  }

  private static @Nullable Variable counterAt(MethodFlow flow, int value, BitSet body) {
    Variable variable = flow.variable(Expressions.unwidened(flow, value));
    boolean integral =
        variable != null
            && variable.isLocal()
            && (variable.type.getSort() == Type.INT || variable.type.getSort() == Type.LONG);
    return variable != null && integral && !flow.writers(variable, body).isEmpty()
        ? variable
        : null;
  }

  private static void readIncrement(MethodFlow flow, Level level, BitSet body) {
    BitSet writers = flow.writers(level.counter, body);
    int store = writers.length() - 1;
    String name = flow.nameOf(level.counter, store);
    if (writers.cardinality() > 1) {
      throw new Refused(
          writers.nextSetBit(0),
          "the body assigns the loop variable '" + name + "'",
          "change '" + name + "' only in the loop's header, and work on a copy of it");
    }
    checkEndsEveryIteration(flow, level, store, body);
    level.type = level.counter.type;
    level.increment = Graph.range(Expressions.start(flow, store), store + 1);
    if (flow.insn(store) instanceof IincInsnNode increment) {
      level.step = (long) increment.incr;
    } else {
      readStep(flow, level, store, body);
    }
    boolean up = level.relation == Relation.LT || level.relation == Relation.LE;
    if (level.step != null
        && (level.step == 0 || (level.relation != Relation.NE && up != (level.step > 0)))) {
      throw new Refused(
          store,
          "the step of '" + name + "' does not take it toward its bound",
          "count up with < or <=, and down with > or >=");
    }
  }

  private static void checkEndsEveryIteration(
      MethodFlow flow, Level level, int store, BitSet body) {
    BitSet without = (BitSet) body.clone();
    without.clear(store);
    boolean skipped = false;
    for (int entry :
        flow.graph.successors(
            flow.opcode(level.compare) >= Opcodes.IFEQ ? level.compare : level.compare + 1)) {
      skipped |= flow.graph.exits(flow.graph.reach(entry, without)).get(level.header);
    }
    if (skipped
        || flow.cycles.repeats(store, body)
        || flow.readsBeforeWrite(level.counter, store + 1, body, new BitSet())) {
      throw notCounted(
          store,
          "the step of '"
              + flow.nameOf(level.counter, store)
              + "' is not the last use of it in every iteration");
    }
  }

  private static void readStep(MethodFlow flow, Level level, int store, BitSet body) {
    int sum = flow.stored(store);
    Type narrow = Insns.narrowsTo(flow.insn(sum));
    if (narrow != null) {
      level.type = narrow;
      sum = flow.operand(sum, 0);
    }
    if (flow.opcode(sum) == Opcodes.L2I) {
      sum = flow.operand(sum, 0);
    }
    int load = addend(flow, sum, level.counter);
    if (load < 0
        || load == sum
        || flow.depth(store + 1) != flow.depth(level.increment.nextSetBit(0))) {
      throw notCounted(
          store,
          "'"
              + flow.nameOf(level.counter, store)
              + "' does not change by adding or subtracting a step");
    }
    level.stepped = sum;
    boolean counterFirst = Expressions.unwidened(flow, flow.operand(sum, 0)) == load;
    Long amount = Expressions.integer(flow, flow.operand(sum, counterFirst ? 1 : 0));
    if (amount != null
        && (counterFirst || Expressions.unwidened(flow, flow.operand(sum, 1)) == load)) {
      level.step = flow.opcode(sum) >= Opcodes.ISUB ? -amount : amount;
    }
    BitSet step = Graph.range(level.increment.nextSetBit(0), store);
    step.clear(load);
    checkInvariant(flow, "step", step, body);
  }

  /** The load of the counter that the sum adds to, or -1. */
  private static int addend(MethodFlow flow, int value, Variable counter) {
    return switch (flow.opcode(value)) {
      case Opcodes.IADD, Opcodes.LADD ->
          Math.max(
              addend(flow, flow.operand(value, 0), counter),
              addend(flow, flow.operand(value, 1), counter));
      case Opcodes.ISUB, Opcodes.LSUB, Opcodes.I2L -> addend(flow, flow.operand(value, 0), counter);
      default -> flow.reads(value, counter) ? value : -1;
    };
  }

  private static void checkInvariant(MethodFlow flow, String role, BitSet code, BitSet body) {
    for (int i = code.nextSetBit(0); i >= 0; i = code.nextSetBit(i + 1)) {
      Variable variable = flow.variable(i);
      if (variable != null
          && (Insns.writesVariable(flow.insn(i)) || !flow.writers(variable, body).isEmpty())) {
        throw new Refused(
            i,
            "the loop's "
                + role
                + " depends on '"
                + flow.nameOf(variable, i)
                + "', which the loop changes",
            "work out the " + role + " before the loop");
      }
    }
  }
}
