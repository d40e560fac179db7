package omp.agent.sharing;

import java.util.BitSet;
import omp.agent.flow.Expressions;
import omp.agent.flow.Graph;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;

/** Code that reads a local, a field or an array element and then stores in it. */
public final class Update {
  /** The statement or block. */
  public final BitSet code;

  public final int store;

  /** The reads of the location in that code, before the store or after. An iinc is its own. */
  public final BitSet loads = new BitSet();

  private Update(BitSet code, int store) {
    this.code = code;
    this.store = store;
  }

  /** The update that the expression ending in this store makes, or null if it makes none. */
  public static @Nullable Update ending(MethodFlow flow, int store) {
    Variable variable = flow.variable(store);
    if (variable == null || flow.opcode(store) != Opcodes.IINC) {
      return in(flow, Graph.range(Expressions.start(flow, store), store + 1), store);
    }
    // In a[k++] and a[++k], the value that is used must be the one that the increment saw or left.
    boolean before =
        flow.opcode(store - 1) == Opcodes.ILOAD
            && flow.reads(store - 1, variable)
            && !flow.hasFrame(store);
    boolean after =
        !before
            && flow.opcode(store + 1) == Opcodes.ILOAD
            && flow.reads(store + 1, variable)
            && !flow.hasFrame(store + 1)
            && flow.line(store + 1) == flow.line(store)
            && !startsAnother(flow, store + 1, variable);
    return in(flow, Graph.range(before ? store - 1 : store, after ? store + 2 : store + 1), store);
  }

  /** Whether the load belongs to the next update of the variable, as in {@code n++; n += k}. */
  private static boolean startsAnother(MethodFlow flow, int load, Variable variable) {
    int next = flow.writers(variable, Graph.range(load, flow.graph.size())).nextSetBit(0);
    return next >= 0
        && flow.isReachable(next)
        && (flow.opcode(next) == Opcodes.IINC
            ? next == load + 1
            : Expressions.start(flow, next) == load);
  }

  /** The update that a store in this code makes, or null if the code does not read there first. */
  public static @Nullable Update in(MethodFlow flow, BitSet code, int store) {
    Update update = new Update(code, store);
    for (int i = code.nextSetBit(0); i >= 0; i = code.nextSetBit(i + 1)) {
      update.loads.set(i, readsLocation(flow, i, store));
    }
    int first = update.loads.nextSetBit(0);
    return first >= 0 && first <= store ? update : null;
  }

  private static boolean readsLocation(MethodFlow flow, int load, int store) {
    Variable variable = flow.variable(store);
    if (variable != null) {
      return flow.reads(load, variable);
    } else if (flow.insn(store) instanceof FieldInsnNode written) {
      return flow.opcode(load) == Opcodes.GETFIELD
          && ((FieldInsnNode) flow.insn(load)).name.equals(written.name)
          && sameOperand(flow, load, store, 0);
    }
    return Insns.loadsElement(flow.insn(load))
        && sameOperand(flow, load, store, 0)
        && sameOperand(flow, load, store, 1);
  }

  private static boolean sameOperand(MethodFlow flow, int load, int store, int position) {
    int read = flow.operand(load, position);
    int written = flow.operand(store, position);
    // In a[c ? i : j] += x the index has no one producer, but the dup shows that it is the same.
    int previous = flow.opcode(load - 1);
    return (read < 0 && written < 0 && (previous == Opcodes.DUP2 || previous == Opcodes.DUP))
        || Expressions.same(flow, read, written);
  }

  /** Whether it adds to an int or long, and uses neither the old value nor the new one. */
  public boolean onlyAdds(MethodFlow flow) {
    int load = loads.nextSetBit(0);
    if (loads.cardinality() != 1 || load == store) {
      return loads.cardinality() == 1;
    }
    int sum = flow.consumer(load);
    boolean adds =
        switch (flow.opcode(sum)) {
          case Opcodes.IADD, Opcodes.LADD -> true;
          case Opcodes.ISUB, Opcodes.LSUB -> flow.operand(sum, 0) == load;
          default -> false;
        };
    return adds && flow.consumer(sum) == store && flow.stored(store) == sum;
  }
}
