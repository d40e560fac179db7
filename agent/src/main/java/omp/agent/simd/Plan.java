package omp.agent.simd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import omp.internal.reduce.Operator;
import omp.internal.simd.Lanes;
import org.objectweb.asm.Opcodes;

/** The kernel for a body, and the invariants that its caller has to pass. */
final class Plan {
  /** Larger kernels exceed what the JIT compiler inlines, and the JVM's limit on parameters. */
  private static final int MAX_NODES = 120;

  /** C2 vectorises only what it unrolls, and it unrolls only short bodies. */
  private static final int MAX_SWEEP_NODES = 12;

  final Body body;
  final Kernel kernel;
  final List<Expr> arguments = new ArrayList<>();

  private final List<Kernel.Node> nodes = new ArrayList<>();
  private final Map<Expr, Integer> positions = new HashMap<>();
  private final Set<Expr> chains = new HashSet<>();

  Plan(SimdLoop loop) {
    if (loop.counter() < 0) {
      throw new NotVectorisable("its counter is not an int that goes up by one");
    } else if (loop.safelen() == 1) {
      throw new NotVectorisable("safelen is 1");
    } else if (loop.reductions().size() > Integer.SIZE) {
      throw new NotVectorisable("it is too long");
    }
    body = new Body(loop);
    for (int slot : loop.kept()) {
      if (body.end.frame.getLocal(slot).op == Op.CARRIED) {
        throw new NotVectorisable("it keeps a variable that only some iterations assign");
      }
    }
    List<Kernel.Node> effects = new ArrayList<>();
    for (int i = 0; i < loop.reductions().size(); i++) {
      effects.add(update(loop.reductions().get(i), body.accumulators.get(i)));
    }
    for (Expr element : body.writes.keySet()) {
      effects.add(store(element));
    }
    if (effects.isEmpty()) {
      throw new NotVectorisable("it has no store or reduction");
    }
    nodes.addAll(effects);
    Kernel widest = new Kernel(Lanes.MOST, nodes);
    // With no order of additions to keep, a block is one register, which leaves a shorter tail.
    int lanes = widest.rounds() ? Lanes.MOST : Lanes.MOST / widest.slotsPerLane();
    int safelen = loop.safelen() == 0 ? lanes : Integer.highestOneBit(loop.safelen());
    kernel = new Kernel(Math.min(lanes, safelen), nodes);
  }

  /**
   * Whether C2 vectorises the loop unasked: a short formula in one type, over elements at the bare
   * counter. It also aligns the stores, which a kernel cannot.
   */
  boolean isPlainSweep() {
    for (Expr invariant : body.invariants) {
      int opcode = invariant.instruction().getOpcode();
      if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.DALOAD) {
        return false;
      }
    }
    char type = nodes.get(nodes.size() - 1).type();
    for (Kernel.Node node : nodes) {
      boolean plain =
          switch (node.op()) {
            case LOAD, STORE -> nodes.get(node.operand(1)).op() == Op.NO_OFFSET;
            case ARRAY, NO_OFFSET, INVARIANT, ADD, SUB, MUL, DIV, SQRT, FMA, AND, OR, XOR -> true;
            default -> false;
          };
      if (!plain || (node.type() != type && node.op() != Op.NO_OFFSET)) {
        return false;
      }
    }
    return nodes.size() <= MAX_SWEEP_NODES && kernel.all(Op.STORE).size() == 1;
  }

  private Kernel.Node update(Accumulator reduction, Expr before) {
    Expr after = body.end.frame.getLocal(reduction.slot());
    positions.put(before, nodes.size());
    nodes.add(
        new Kernel.Node(Op.ACCUMULATOR, before.type, List.of(reduction.operator().ordinal())));
    List<Integer> operands = List.of(position(before), position(after));
    if (after.accumulators != before.accumulators || !chain(after, reduction)) {
      throw usesReduction();
    }
    return new Kernel.Node(Op.UPDATE, before.type, operands);
  }

  /** Whether the value is its accumulator combined, by the operator alone, with other values. */
  private boolean chain(Expr value, Accumulator reduction) {
    if (value.op == Op.ACCUMULATOR || chains.contains(value)) {
      return true;
    }
    if (value.op == Op.SELECT && value.operand(0).accumulators != 0) {
      boolean set = value.operand(1).accumulators == 0;
      Expr candidate = value.operand(set ? 1 : 2);
      Expr best = value.operand(set ? 2 : 1);
      return candidate.accumulators == 0
          && beats(value.operand(0), set, candidate, best, reduction.operator())
          && chain(best, reduction)
          && chains.add(value);
    }
    int links = 0;
    for (int i = 0; i < value.operands.size(); i++) {
      Expr operand = value.operand(i);
      if (operand.accumulators != 0) {
        if (!continues(value, i, reduction) || !chain(operand, reduction)) {
          return false;
        }
        links++;
      }
    }
    return links == (value.op == Op.SELECT ? 2 : 1) && chains.add(value);
  }

  /**
   * Whether the mask has the value {@code set} just where the candidate is a new extreme, as in
   * {@code if (e > m) m = e}, and any conditions hold that do not look at the accumulator.
   */
  private static boolean beats(
      Expr mask, boolean set, Expr candidate, Expr best, Operator operator) {
    if (mask.op == Op.NOT) {
      return beats(mask.operand(0), !set, candidate, best, operator);
    }
    if (mask.op == (set ? Op.BOTH : Op.EITHER)) {
      int looking = mask.operand(0).accumulators != 0 ? 0 : 1;
      Expr given = mask.operand(1 - looking);
      return given.accumulators == 0
          && beats(mask.operand(looking), set, candidate, where(given, set, best), operator);
    }
    int winner = set == (operator == Operator.MAX) ? 1 : 0;
    return (operator == Operator.MIN || operator == Operator.MAX)
        && (mask.op == Op.LT || mask.op == Op.LE)
        && uncast(mask.operand(winner)) == uncast(candidate)
        && uncast(mask.operand(1 - winner)) == uncast(best);
  }

  /** Returns what a value is in the iterations where the mask has the value {@code set}. */
  private static Expr where(Expr mask, boolean set, Expr value) {
    if (mask.op == Op.NOT) {
      return where(mask.operand(0), !set, value);
    }
    return value.op == Op.SELECT && value.operand(0) == mask ? value.operand(set ? 1 : 2) : value;
  }

  /** Casts between float and double keep the order of values. */
  private static Expr uncast(Expr value) {
    boolean cast =
        value.op == Op.CONVERT
            && Types.floating(value.type)
            && Types.floating(value.operand(0).type);
    return cast ? uncast(value.operand(0)) : value;
  }

  private static boolean continues(Expr value, int operand, Accumulator reduction) {
    Operator operator = reduction.operator();
    return switch (value.op) {
      case SELECT -> operand > 0;
      case CONVERT -> survivesCast(reduction, value.type);
      case SUB -> operator == Operator.SUM && operand == 0;
      case FMA -> operator == Operator.SUM && operand == 2;
      default -> value.op == Op.combining(operator);
    };
  }

  /** An int keeps the low bits of a long's arithmetic in any order, but not those of an extreme. */
  private static boolean survivesCast(Accumulator reduction, char type) {
    if (reduction.floating()) {
      return Types.floating(type);
    }
    boolean extreme = reduction.operator() == Operator.MIN || reduction.operator() == Operator.MAX;
    return reduction.descriptor() == 'I' && !Types.floating(type) && !extreme;
  }

  /**
   * An element that every iteration touches can get its own value back where it is not written: no
   * other thread may be writing it. Any other conditional store needs a mask.
   */
  private Kernel.Node store(Expr element) {
    List<Expr> operands = new ArrayList<>(element.operands);
    operands.add(body.end.read(element));
    Expr mask = body.writes.get(element);
    if (mask != null && !body.end.touched.contains(element)) {
      operands.add(mask);
    }
    List<Integer> placed = new ArrayList<>();
    for (Expr operand : operands) {
      if (operand.accumulators != 0) {
        throw usesReduction();
      }
      placed.add(position(operand));
    }
    return new Kernel.Node(Op.STORE, element.type, placed);
  }

  private int position(Expr value) {
    Integer known = positions.get(value);
    if (known != null) {
      return known;
    } else if (value.op == Op.ORDER || value.op == Op.CARRIED) {
      throw new NotVectorisable("it is not plain arithmetic");
    } else if (value.op == Op.ACCUMULATOR) {
      throw usesReduction();
    }
    List<Integer> operands = new ArrayList<>();
    if (value.op == Op.ARRAY) {
      arguments.add(value.operand(0));
    } else if (value.invariant()) {
      arguments.add(value);
    } else {
      for (Expr operand : value.operands) {
        operands.add(position(operand));
      }
    }
    if (nodes.size() >= MAX_NODES) {
      throw new NotVectorisable("it is too long");
    }
    positions.put(value, nodes.size());
    nodes.add(new Kernel.Node(value.op, value.type, operands));
    return nodes.size() - 1;
  }

  private static NotVectorisable usesReduction() {
    return new NotVectorisable("it uses a reduction variable other than to update it");
  }
}
