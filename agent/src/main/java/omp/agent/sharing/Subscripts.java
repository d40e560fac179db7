package omp.agent.sharing;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import omp.agent.flow.Comparison;
import omp.agent.flow.Expressions;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Operand;
import omp.agent.flow.Variable;
import omp.agent.scan.Level;
import omp.agent.scan.Scanner;
import omp.agent.sharing.Sharing.Kind;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Reads integer expressions in a parallel loop as polynomials, from the point of view of one of its
 * counters. The first character of a symbol says how its value changes.
 */
final class Subscripts {
  /** The counter in question. */
  static final String COUNTER = "#";

  /** The same in all iterations, on all threads. */
  static final String FIXED = "=";

  /** A counter of an inner loop, in steps of one, whose ranges in different iterations overlap. */
  static final String SWEEP = "@";

  /** Computed from data, so that two iterations may well get the same value. */
  static final String DATA = "!";

  /** Keeps iterations apart, if the program is right. It is one of the next two kinds. */
  static final String OPAQUE = "?";

  /** What a thread has to itself, such as its number. */
  static final String THREAD = OPAQUE + "t";

  /** Moves evenly through a range that each iteration works out, as in a block or a sparse row. */
  static final String RANGE = OPAQUE + "r";

  private static final int DEEPEST = 24;
  private static final int MOST_TERMS = 16;

  private final Plan plan;
  private final MethodFlow flow;
  private final int position;
  private final Map<String, Integer> values = new HashMap<>();

  /** By value and depth. Without it, locals that feed each other take exponential time. */
  private final Map<Integer, Polynomial> known = new HashMap<>();

  private int depth;

  /** For the counter of the level at this position in the nest. */
  Subscripts(Plan plan, int position) {
    this.plan = plan;
    this.position = position;
    flow = plan.flow;
  }

  static boolean isFixed(Polynomial value) {
    return !varies(value) && !value.mentions(THREAD);
  }

  /** Whether one thread may see several values. */
  private static boolean varies(Polynomial value) {
    return value.mentions(COUNTER)
        || value.mentions(SWEEP)
        || value.mentions(DATA)
        || value.mentions(RANGE);
  }

  Polynomial of(int value) {
    if (value == Comparison.ZERO) {
      return Polynomial.ZERO;
    }
    int key = value * (DEEPEST + 1) + depth;
    Polynomial result = known.get(key);
    if (result == null) {
      result = ++depth > DEEPEST ? null : evaluate(value);
      depth--;
      if (result == null || result.size() > MOST_TERMS) {
        result = Polynomial.symbol(DATA + value);
      }
      known.put(key, result);
    }
    return result;
  }

  /** An instruction whose value a fixed symbol stands for; -1 if there is none. */
  int valueOf(String symbol) {
    return values.getOrDefault(symbol, -1);
  }

  private Polynomial fixed(String name, int value) {
    values.putIfAbsent(FIXED + name, value);
    return Polynomial.symbol(FIXED + name);
  }

  private Polynomial operand(int index, int place) {
    return of(flow.operand(index, place));
  }

  private @Nullable Polynomial evaluate(int value) {
    Long constant = Expressions.integer(flow, value);
    if (value < 0 || constant != null) {
      return constant == null ? null : Polynomial.constant(constant);
    }
    return switch (flow.opcode(value)) {
      case Opcodes.IADD, Opcodes.LADD -> operand(value, 0).plus(operand(value, 1), 1);
      case Opcodes.ISUB, Opcodes.LSUB -> operand(value, 0).plus(operand(value, 1), -1);
      case Opcodes.IMUL, Opcodes.LMUL -> operand(value, 0).times(operand(value, 1));
      case Opcodes.INEG, Opcodes.LNEG -> Polynomial.ZERO.plus(operand(value, 0), -1);
      case Opcodes.I2L, Opcodes.L2I, Opcodes.CHECKCAST -> operand(value, 0);
      case Opcodes.ISHL, Opcodes.LSHL -> {
        Long bits = Expressions.integer(flow, flow.operand(value, 1));
        Polynomial factor =
            bits != null
                ? Polynomial.constant(1L << bits)
                : function(flow.operand(value, 1), "2^", operand(value, 1));
        yield operand(value, 0).times(factor);
      }
      default -> Insns.loadsLocal(flow.insn(value)) ? local(value) : other(value);
    };
  }

  private @Nullable Polynomial other(int value) {
    AbstractInsnNode insn = flow.insn(value);
    Variable variable = flow.variable(value);
    boolean asksThread =
        insn instanceof MethodInsnNode call
            && (Scanner.isApi(call) || call.owner.equals("java/lang/Thread"));
    if (asksThread || (variable != null && isPrivate(variable))) {
      return Polynomial.symbol(THREAD + value);
    } else if (variable != null && !flow.writers(variable, plan.construct.extent).isEmpty()) {
      return null;
    }
    Polynomial inputs = Polynomial.ZERO;
    for (int operand : flow.operands(value)) {
      Polynomial input = Insns.constant(flow.insn(operand)) != null ? Polynomial.ZERO : of(operand);
      inputs = Polynomial.symbol(kindOf(inputs.plus(input, 1)));
    }
    boolean mayChange = Insns.calls(insn) && !Insns.callsMath(insn) && isFixed(inputs);
    return mayChange ? null : function(value, "", inputs);
  }

  private Polynomial function(int value, String name, Polynomial inputs) {
    String key = isFixed(inputs) ? Expressions.key(flow, value) : null;
    return key != null
        ? fixed(name + key, name.isEmpty() ? value : -1)
        : Polynomial.symbol((isFixed(inputs) ? DATA : kindOf(inputs)) + value);
  }

  /** A function that is no polynomial may map different iterations to one value. */
  private static String kindOf(Polynomial inputs) {
    return varies(inputs) ? DATA : isFixed(inputs) ? FIXED : THREAD;
  }

  private boolean isPrivate(Variable variable) {
    Sharing sharing = plan.variables.get(variable);
    return sharing != null && sharing.kind != Kind.SHARED && sharing.named;
  }

  private @Nullable Polynomial local(int load) {
    Variable variable = Objects.requireNonNull(flow.variable(load));
    List<Level> levels = plan.construct.levels;
    for (int l = 0; l < levels.size(); l++) {
      Level level = levels.get(l);
      if (level.counter.equals(variable) && plan.construct.extent.get(load)) {
        boolean sweeps = level.step != null && Math.abs(level.step) == 1;
        return Polynomial.symbol(
            l == position ? COUNTER : (l < position ? FIXED : sweeps ? SWEEP : RANGE) + variable);
      }
    }
    BitSet extent = plan.construct.extent;
    if (!extent.get(load) || flow.writers(variable, extent).isEmpty()) {
      return fromBefore(load, variable);
    }
    return heldAt(load, variable);
  }

  /** The value that a local had before the loop. */
  private Polynomial fromBefore(int load, Variable variable) {
    int source = flow.stored(flow.definition(load));
    if (isUniform(variable) && flow.writers(variable, plan.construct.extent).isEmpty()) {
      Long constant = Expressions.integer(flow, source);
      return constant != null ? Polynomial.constant(constant) : fixed(variable.toString(), load);
    }
    if (countsRounds(load, variable)) {
      return fixed(variable.toString(), load);
    }
    // What a thread worked out for itself before the loop is its own, whatever it came from.
    Polynomial value = of(source);
    return isFixed(value) ? value : Polynomial.symbol(THREAD + variable);
  }

  /** Whether it counts the trips of a loop round this one, which all threads make together. */
  private boolean countsRounds(int load, Variable variable) {
    for (Map.Entry<Integer, BitSet> loop : flow.cycles.within(flow.graph.all()).entrySet()) {
      BitSet members = loop.getValue();
      BitSet writers = flow.writers(variable, members);
      if (members.get(plan.construct.marker)
          && members.get(load)
          && writers.cardinality() == 1
          && flow.opcode(writers.nextSetBit(0)) == Opcodes.IINC
          && !writers.intersects(plan.construct.extent)
          && runsOncePerTrip(writers.nextSetBit(0), loop.getKey(), members)
          && startsFixed(loop.getKey(), members, variable)) {
        return true;
      }
    }
    return false;
  }

  private boolean runsOncePerTrip(int index, int header, BitSet members) {
    BitSet inner = (BitSet) members.clone();
    inner.clear(header);
    for (int from : flow.cycles.predecessors(header)) {
      if (members.get(from) && !flow.graph.dominates(index, from)) {
        return false;
      }
    }
    return !flow.cycles.repeats(index, inner);
  }

  /** A local that the loop changes; null if branches or data decide its value. */
  private @Nullable Polynomial heldAt(int index, Variable variable) {
    int store = flow.before(index).getLocal(variable.slot).producer;
    if (flow.insn(store) instanceof IincInsnNode step && plan.construct.extent.get(store)) {
      Polynomial earlier = heldAt(store, variable);
      return earlier == null ? null : earlier.plus(Polynomial.constant(step.incr), 1);
    } else if (flow.stored(store) >= 0) {
      return of(flow.stored(store));
    } else if (plan.readsOuterValue(variable) && isSteppedEvenly(plan.construct.body, variable)) {
      return Polynomial.symbol(RANGE + index);
    }
    for (Map.Entry<Integer, BitSet> loop : flow.cycles.within(plan.construct.body).entrySet()) {
      BitSet members = loop.getValue();
      if (members.get(index) && isSteppedEvenly(members, variable)) {
        boolean startsFixed = startsFixed(loop.getKey(), members, variable);
        if (isSteppedByOne(members, variable) && (startsFixed || endsFixed(members, variable))) {
          return Polynomial.symbol(SWEEP + variable);
        }
        return startsFixed ? null : Polynomial.symbol(RANGE + index);
      }
    }
    return null;
  }

  /** Whether all threads of the loop have the same value in the variable. */
  boolean isUniform(Variable variable) {
    if (isPrivate(variable) && Insns.isReference(variable.type)) {
      return false;
    } else if (plan.construct.isOutlined() || plan.meetsShared(variable)) {
      return plan.isOuter(variable);
    }
    // An orphaned loop's callers pass one array to all threads, but often each its own index.
    boolean parameter =
        variable.isLocal()
            && flow.before(plan.construct.anchor).getLocal(variable.slot).producer
                == Operand.PARAMETER;
    return plan.outlined() == null && parameter && Insns.isReference(variable.type);
  }

  /** Whether the code changes the local, and only ever by adding what does not vary. */
  private boolean isSteppedEvenly(BitSet code, Variable variable) {
    BitSet writers = flow.writers(variable, code);
    for (int i = writers.nextSetBit(0); i >= 0; i = writers.nextSetBit(i + 1)) {
      if (flow.opcode(i) == Opcodes.IINC) {
        continue;
      }
      Update update = Update.ending(flow, i);
      int sum = flow.stored(i);
      if (update == null
          || !update.onlyAdds(flow)
          || varies(operand(sum, flow.reads(flow.operand(sum, 0), variable) ? 1 : 0))) {
        return false;
      }
    }
    return !writers.isEmpty();
  }

  private boolean isSteppedByOne(BitSet members, Variable variable) {
    BitSet writers = flow.writers(variable, members);
    return writers.cardinality() == 1
        && flow.insn(writers.nextSetBit(0)) instanceof IincInsnNode step
        && Math.abs(step.incr) == 1;
  }

  private boolean startsFixed(int header, BitSet members, Variable variable) {
    for (int from : flow.cycles.predecessors(header)) {
      if (!members.get(from)) {
        int store =
            flow.writes(from, variable) ? from : flow.before(from).getLocal(variable.slot).producer;
        return isFixed(of(flow.stored(store)));
      }
    }
    return false;
  }

  private boolean endsFixed(BitSet members, Variable variable) {
    for (int i = members.nextSetBit(0); i >= 0; i = members.nextSetBit(i + 1)) {
      Comparison test =
          Conditions.leaves(flow, i, members) ? Comparison.along(flow, i, i + 1) : null;
      if (test != null) {
        // With a second test, as in j < n && j < start + block, the range may be anything.
        boolean onlyTest = !hasLaterTest(members, i);
        return onlyTest && flow.reads(test.left, variable) && isFixed(of(test.right));
      }
    }
    return false;
  }

  private boolean hasLaterTest(BitSet members, int test) {
    for (int i = members.nextSetBit(test + 1); i >= 0; i = members.nextSetBit(i + 1)) {
      if (Conditions.leaves(flow, i, members)) {
        return true;
      }
    }
    return false;
  }
}
