package omp.agent.simd;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import omp.internal.reduce.Operator;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Gives each floating-point sum or product of any body several accumulators, so that an iteration
 * need not wait for the one before. The body is not copied: the accumulators take turns in its
 * variable, and the JIT compiler's unrolling removes the moves.
 *
 * <pre>
 * s1 = s2 = s3 = 0;
 * try { for (...) { BODY; (s, s1, s2, s3) = (s1, s2, s3, s); } } finally { s += s1 + s2 + s3; }
 * </pre>
 */
final class Rotation {
  static final int ACCUMULATORS = 4;

  private final SimdLoop loop;
  private final List<Accumulator> reductions = new ArrayList<>();
  private final List<int[]> spares = new ArrayList<>();

  Rotation(SimdLoop loop) {
    this.loop = loop;
    for (Accumulator reduction : loop.reductions()) {
      boolean slow =
          reduction.operator() == Operator.SUM || reduction.operator() == Operator.PRODUCT;
      if (slow && reduction.floating() && new Updates(loop, reduction).areTheOnlyUses()) {
        reductions.add(reduction);
      }
    }
  }

  /** Returns whether the loop had any reduction to spread. */
  boolean insert() {
    if (reductions.isEmpty()) {
      return false;
    }
    Code start = new Code(loop.method());
    Code turn = new Code(loop.method());
    for (Accumulator reduction : reductions) {
      char type = reduction.descriptor();
      int[] slots = new int[ACCUMULATORS - 1];
      int previous = reduction.slot();
      turn.load(type, previous);
      for (int i = 0; i < slots.length; i++) {
        slots[i] = start.push(Types.identity(reduction.operator(), type)).keep(type);
        turn.load(type, slots[i]).store(type, previous);
        previous = slots[i];
      }
      turn.store(type, previous);
      spares.add(slots);
    }
    LabelNode handler = new LabelNode();
    catchInBody(handler);
    InsnList instructions = loop.method().instructions;
    instructions.insert(loop.start(), start.instructions());
    instructions.insert(loop.next(), turn.instructions());
    Code failure = fold(new Code(loop.method()).add(handler)).op(ATHROW);
    instructions.insertBefore(loop.exit(), failure.instructions());
    instructions.insert(loop.exit(), fold(new Code(loop.method())).instructions());
    return true;
  }

  private Code fold(Code code) {
    for (int i = 0; i < reductions.size(); i++) {
      Accumulator reduction = reductions.get(i);
      char type = reduction.descriptor();
      code.load(type, reduction.slot());
      for (int spare : spares.get(i)) {
        code.load(type, spare).apply(Op.combining(reduction.operator()), type);
      }
      code.store(type, reduction.slot());
    }
    return code;
  }

  /**
   * The handler ranks below those inside the body, and above those round the loop. The table mixes
   * the two kinds, since it lists all the handlers of one run of instructions before the next.
   */
  private void catchInBody(LabelNode handler) {
    InsnList instructions = loop.method().instructions;
    List<TryCatchBlockNode> blocks = loop.method().tryCatchBlocks;
    int rank = 0;
    for (int i = 0; i < blocks.size(); i++) {
      int target = instructions.indexOf(blocks.get(i).handler);
      if (target > instructions.indexOf(loop.body())
          && target < instructions.indexOf(loop.next())) {
        blocks.add(rank++, blocks.remove(i));
      }
    }
    blocks.add(rank, new TryCatchBlockNode(loop.body(), loop.next(), handler, null));
  }
}
