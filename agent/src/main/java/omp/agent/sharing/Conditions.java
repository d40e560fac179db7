package omp.agent.sharing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import omp.agent.flow.Expressions;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;

/** The tests that decide whether an instruction runs in an iteration. */
final class Conditions {
  /** A jump, and the successor along which the instruction can be reached. */
  static final class Branch {
    final int jump;
    final int taken;

    private Branch(int jump, int taken) {
      this.jump = jump;
      this.taken = taken;
    }
  }

  private Conditions() {}

  /** The deciding branches in the body, but for the tests that merely end a loop around it. */
  static List<Branch> of(MethodFlow flow, BitSet body, int index) {
    List<Branch> branches = new ArrayList<>();
    BitSet allowed = (BitSet) body.clone();
    List<BitSet> around = new ArrayList<>();
    for (Map.Entry<Integer, BitSet> loop : flow.cycles.within(body).entrySet()) {
      if (loop.getValue().get(index)) {
        // A later trip of an inner loop is another chance, not a way round the test.
        allowed.clear(loop.getKey());
        around.add(loop.getValue());
      }
    }
    for (int jump = body.nextSetBit(0); jump >= 0; jump = body.nextSetBit(jump + 1)) {
      int[] next = flow.graph.successors(jump);
      if (next.length < 2 || endsAny(flow, jump, around)) {
        continue;
      }
      int reaching = 0;
      int taken = -1;
      for (int successor : next) {
        if (flow.graph.reach(successor, allowed).get(index)) {
          reaching++;
          taken = successor;
        }
      }
      if (reaching > 0 && reaching < next.length) {
        branches.add(new Branch(jump, taken));
      }
    }
    return branches;
  }

  /** The code of the deciding tests, and of those that end a loop around the instruction. */
  static BitSet inputs(MethodFlow flow, BitSet body, int index) {
    BitSet inputs = new BitSet();
    for (Branch branch : of(flow, body, index)) {
      inputs.or(Expressions.tree(flow, branch.jump));
    }
    for (BitSet loop : flow.cycles.within(body).values()) {
      for (int i = loop.nextSetBit(0); i >= 0 && loop.get(index); i = loop.nextSetBit(i + 1)) {
        if (leaves(flow, i, loop)) {
          inputs.or(Expressions.tree(flow, i));
        }
      }
    }
    return inputs;
  }

  private static boolean endsAny(MethodFlow flow, int jump, List<BitSet> loops) {
    for (BitSet loop : loops) {
      if (loop.get(jump) && leaves(flow, jump, loop)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the instruction is a conditional jump with one edge out of the loop. */
  static boolean leaves(MethodFlow flow, int index, BitSet loop) {
    int[] next = flow.graph.successors(index);
    return Insns.isConditionalJump(flow.insn(index)) && loop.get(next[0]) != loop.get(next[1]);
  }
}
