package omp.agent.flow;

import java.util.BitSet;
import org.objectweb.asm.tree.VarInsnNode;

/** Which local slots hold a value that may still be loaded. */
public final class Liveness {
  private Liveness() {}

  /** Returns the live slots before each instruction. */
  public static BitSet[] of(Graph graph) {
    BitSet[] live = new BitSet[graph.size() + 1];
    for (int i = 0; i < live.length; i++) {
      live[i] = new BitSet();
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = graph.size() - 1; i >= 0; i--) {
        BitSet before = before(graph, i, live);
        changed |= !before.equals(live[i]);
        live[i] = before;
      }
    }
    return live;
  }

  private static BitSet before(Graph graph, int index, BitSet[] live) {
    BitSet slots = new BitSet();
    int[] edges = graph.edges(index);
    int normal = graph.successors(index).length;
    for (int e = 0; e < normal; e++) {
      slots.or(live[edges[e]]);
    }
    if (graph.insn(index) instanceof VarInsnNode access) {
      slots.set(access.var, Insns.loadsLocal(access));
    }
    // A handler may see the state from before a store.
    for (int e = normal; e < edges.length; e++) {
      slots.or(live[edges[e]]);
    }
    return slots;
  }
}
