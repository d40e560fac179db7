package omp.agent.sharing;

import java.util.BitSet;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.scan.Construct;
import omp.internal.reduce.Operator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** One statement that folds a value into a variable, and lets nothing else see the variable. */
final class Accumulation {
  final Operator operator;

  /** The variable's source type, as far as the statement shows it. */
  final Type type;

  /** The statement's reads and writes of the variable. */
  final BitSet accesses = new BitSet();

  Accumulation(Operator operator, Type type, int load, int store) {
    this.operator = operator;
    this.type = type;
    accesses.set(load);
    accesses.set(store);
  }

  /** What all uses of the variable in the loop are, if all accumulate with one operator. */
  static @Nullable Accumulation of(Plan plan, Variable variable) {
    MethodFlow flow = plan.flow;
    Construct loop = plan.construct;
    Type declared = loop.typeOf(variable);
    Accumulation all = null;
    BitSet uses = new BitSet();
    for (int i = loop.body.nextSetBit(0); i >= 0; i = loop.body.nextSetBit(i + 1)) {
      uses.set(i, variable.equals(flow.variable(i)) && !plan.mentions.get(i));
      Accumulation one =
          uses.get(i) && flow.reads(i, variable) ? from(flow, loop, i, variable, declared) : null;
      if (one != null && all != null) {
        // In s += s, two reads lead to one store.
        boolean feedsItself = !all.accesses.get(i) && all.accesses.intersects(one.accesses);
        if (one.operator != all.operator || !one.type.equals(all.type) || feedsItself) {
          return null;
        }
        all.accesses.or(one.accesses);
      } else if (one != null) {
        all = one;
      }
    }
    return all != null && all.accesses.equals(uses) ? all : null;
  }

  private static @Nullable Accumulation from(
      MethodFlow flow, Construct loop, int load, Variable variable, Type declared) {
    if (flow.opcode(load) == Opcodes.IINC) {
      return new Accumulation(Operator.SUM, Type.INT_TYPE, load, load);
    }
    Accumulation chain = OperatorChain.from(flow, load, declared);
    if (chain != null) {
      return flow.writes(chain.accesses.length() - 1, variable)
              && new Reduction(chain.operator).suits(chain.type)
          ? chain
          : null;
    }
    Accumulation extreme =
        Insns.isReference(declared) ? null : BranchingUpdates.extreme(flow, loop, load, variable);
    return extreme != null ? extreme : BranchingUpdates.logical(flow, loop, load, variable);
  }
}
