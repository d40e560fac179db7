package omp.agent.simd;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * What one iteration does, found by running the body on expressions. Both sides of each branch are
 * run, and where they meet, values that differ become selections. An array element at {@code
 * counter + invariant} is treated as a variable that is loaded first and stored last.
 */
final class Body {
  private static final String ELEMENTS = "IJFDLIII";
  private static final int MAX_INSTRUCTIONS = 1000;

  final Exprs exprs = new Exprs();

  /** The value of each reduction variable on entry, in the order of the loop's list. */
  final List<Expr> accumulators = new ArrayList<>();

  /** Every element read, with those written somewhere before its last read. */
  final Map<Expr, Set<Expr>> reads = new LinkedHashMap<>();

  /** Every element written, with the iterations that write it (null for all). */
  final Map<Expr, @Nullable Expr> writes = new LinkedHashMap<>();

  /** Every invariant, used or not: computing one may throw. */
  final List<Expr> invariants = new ArrayList<>();

  final Path end;

  private final SimdLoop loop;
  private final Evaluator evaluator;
  private final Set<Integer> written = new HashSet<>();
  private final Set<LabelNode> passed = new HashSet<>();
  private final Map<LabelNode, Path> waiting = new HashMap<>();

  Body(SimdLoop loop) {
    this.loop = loop;
    this.evaluator = new Evaluator(exprs, loop);
    Path path = entry();
    for (AbstractInsnNode insn = loop.body(); insn != loop.next(); insn = insn.getNext()) {
      if (insn instanceof LabelNode label) {
        path = arrive(path, label);
      } else if (insn.getOpcode() >= 0) {
        if (path == null) {
          throw new NotVectorisable("it has an inner loop or catches exceptions");
        }
        path = step(path, insn);
      }
    }
    path = arrive(path, loop.next());
    if (path == null || !waiting.isEmpty()) {
      throw new NotVectorisable("it leaves the loop early");
    }
    end = path;
  }

  private Path entry() {
    int length = 0;
    for (AbstractInsnNode insn = loop.body(); insn != loop.next(); insn = insn.getNext()) {
      if (insn instanceof VarInsnNode local && local.getOpcode() >= ISTORE) {
        written.add(local.var);
      } else if (insn instanceof IincInsnNode increment) {
        written.add(increment.var);
      }
      length++;
    }
    if (length > MAX_INSTRUCTIONS) {
      throw new NotVectorisable("it is too long");
    }
    Frame<Expr> frame = new Frame<>(loop.method().maxLocals, length);
    for (int slot = 0; slot < frame.getLocals(); slot++) {
      frame.setLocal(slot, exprs.carried);
    }
    frame.setLocal(loop.counter(), exprs.counter);
    written.add(loop.counter());
    for (Accumulator reduction : loop.reductions()) {
      if (Types.LANES.indexOf(reduction.descriptor()) < 0) {
        throw Evaluator.narrow();
      }
      int bit = 1 << accumulators.size();
      Expr value = new Expr(Op.ACCUMULATOR, reduction.descriptor(), List.of(), null, bit);
      accumulators.add(value);
      frame.setLocal(reduction.slot(), value);
      written.add(reduction.slot());
    }
    return new Path(frame);
  }

  private @Nullable Path arrive(@Nullable Path path, LabelNode label) {
    passed.add(label);
    Path here = join(path, waiting.remove(label));
    if (here != null && waiting.isEmpty()) {
      here.mask = null;
    }
    return here;
  }

  private @Nullable Path join(@Nullable Path first, @Nullable Path second) {
    if (first != null && second != null) {
      first.join(second, exprs);
    }
    return first != null ? first : second;
  }

  /** Returns the path that falls through the instruction, if any does. */
  private @Nullable Path step(Path path, AbstractInsnNode insn) {
    int opcode = insn.getOpcode();
    Frame<Expr> frame = path.frame;
    if (insn instanceof JumpInsnNode jump) {
      return jump(path, jump);
    } else if (opcode >= IASTORE && opcode <= DASTORE) {
      store(path);
      return path;
    } else if (opcode >= IALOAD && opcode <= SALOAD) {
      frame.push(load(path, insn));
    } else if (insn instanceof VarInsnNode local && !written.contains(local.var)) {
      frame.push(exprs.invariant(ELEMENTS.charAt(opcode - ILOAD), insn, local.var, List.of()));
    } else {
      execute(path, insn);
    }
    if (frame.getStackSize() > 0 && frame.getStack(frame.getStackSize() - 1).invariant()) {
      invariants.add(frame.getStack(frame.getStackSize() - 1));
    }
    return path;
  }

  private void execute(Path path, AbstractInsnNode insn) {
    int opcode = insn.getOpcode();
    if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
      throw new NotVectorisable("it has a switch");
    }
    // Reading the field early would initialise its class even if no iteration gets that far.
    if (opcode == GETSTATIC
        && path.mask != null
        && insn instanceof FieldInsnNode field
        && !field.owner.equals(loop.owner())) {
      throw new NotVectorisable("it reads " + field.name + " of another class under a condition");
    }
    try {
      path.frame.execute(insn, evaluator);
    } catch (AnalyzerException e) {
      throw new IllegalStateException("the rewriter emitted a malformed loop", e);
    }
  }

  private Expr load(Path path, AbstractInsnNode insn) {
    Expr index = path.frame.pop();
    Expr array = path.frame.pop();
    char type = ELEMENTS.charAt(insn.getOpcode() - IALOAD);
    if (index.invariant()) {
      return exprs.invariant(type, insn, "", List.of(array, index));
    } else if (insn.getOpcode() == AALOAD) {
      throw new NotVectorisable("it takes a different row or object in each iteration");
    } else if (insn.getOpcode() > AALOAD) {
      throw Evaluator.narrow();
    }
    Expr element = element(path, type, array, index);
    reads.put(element, Set.copyOf(writes.keySet()));
    return path.read(element);
  }

  private void store(Path path) {
    Expr value = path.frame.pop();
    Expr index = path.frame.pop();
    Expr element = element(path, value.type, path.frame.pop(), index);
    path.stored.put(element, value);
    Expr mask = path.mask;
    if (mask != null && writes.containsKey(element)) {
      Expr earlier = writes.get(element);
      mask = earlier == null ? null : exprs.of(Op.EITHER, earlier.type, earlier, mask);
    }
    writes.put(element, mask);
  }

  private Expr element(Path path, char type, Expr array, Expr index) {
    Expr element = exprs.of(Op.LOAD, type, exprs.of(Op.ARRAY, type, array), exprs.offset(index));
    path.touched.add(element);
    return element;
  }

  private @Nullable Path jump(Path path, JumpInsnNode jump) {
    if (passed.contains(jump.label)) {
      throw new NotVectorisable("it has an inner loop");
    }
    Path taken = path;
    Path fallen = null;
    if (jump.getOpcode() != GOTO) {
      Expr condition = condition(path.frame, jump.getOpcode());
      taken = path.where(condition, exprs);
      fallen = path.where(exprs.not(condition), exprs);
    }
    waiting.put(jump.label, Objects.requireNonNull(join(waiting.get(jump.label), taken)));
    return fallen;
  }

  /** Pops a jump's operands, and returns the mask of the iterations that take it. */
  private Expr condition(Frame<Expr> frame, int opcode) {
    if (opcode > IF_ICMPLE) {
      throw Evaluator.objects();
    }
    Expr right = opcode >= IF_ICMPEQ ? frame.pop() : exprs.constant('I', 0);
    Expr left = frame.pop();
    int order = NOP;
    if (left.op == Op.ORDER && opcode < IF_ICMPEQ) {
      order = left.instruction().getOpcode();
      right = left.operand(1);
      left = left.operand(0);
    }
    // The tests come in the order eq, ne, lt, ge, gt, le: each odd one negates the one before.
    int test = (opcode - IFEQ) % 6;
    Expr holds =
        switch (test / 2) {
          case 0 -> exprs.of(Op.EQ, left.type, left, right);
          case 1 -> less(left, right, order == FCMPL || order == DCMPL);
          default -> less(right, left, order == FCMPG || order == DCMPG);
        };
    return test % 2 == 0 ? holds : exprs.not(holds);
  }

  private Expr less(Expr low, Expr high, boolean orUnordered) {
    return orUnordered
        ? exprs.not(exprs.of(Op.LE, low.type, high, low))
        : exprs.of(Op.LT, low.type, low, high);
  }
}
