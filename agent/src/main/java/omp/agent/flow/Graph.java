package omp.agent.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * The control-flow graph of a method. Nodes are its real instructions, numbered in order; a label
 * stands for the instruction after it.
 */
public final class Graph {
  private final List<AbstractInsnNode> insns = new ArrayList<>();
  private final IdentityHashMap<AbstractInsnNode, Integer> indexes = new IdentityHashMap<>();
  private final List<List<TryCatchBlockNode>> handlers = new ArrayList<>();
  private final int[][] successors;

  /** The graph of the code, with no exception handlers yet. */
  public Graph(InsnList code) {
    for (AbstractInsnNode node : code) {
      indexes.put(node, insns.size());
      if (node.getOpcode() >= 0) {
        insns.add(node);
        handlers.add(List.of());
      }
    }
    successors = new int[size()][];
    for (int i = 0; i < size(); i++) {
      List<LabelNode> targets = targets(insn(i));
      int first = Insns.fallsThrough(insn(i)) && i + 1 < size() ? 1 : 0;
      successors[i] = new int[first + targets.size()];
      if (first == 1) {
        successors[i][0] = i + 1;
      }
      for (int t = 0; t < targets.size(); t++) {
        successors[i][first + t] = indexOf(targets.get(t));
      }
    }
  }

  /** The labels that an instruction can jump to. */
  public static List<LabelNode> targets(AbstractInsnNode insn) {
    if (insn instanceof JumpInsnNode jump) {
      return List.of(jump.label);
    } else if (insn instanceof TableSwitchInsnNode table) {
      return plus(table.labels, table.dflt);
    } else if (insn instanceof LookupSwitchInsnNode lookup) {
      return plus(lookup.labels, lookup.dflt);
    }
    return List.of();
  }

  private static <T> List<T> plus(List<T> list, T last) {
    List<T> longer = new ArrayList<>(list);
    longer.add(last);
    return longer;
  }

  /** Adds a handler of the instruction, after those that it has. */
  public void addHandler(int index, TryCatchBlockNode handler) {
    handlers.set(index, plus(handlers.get(index), handler));
  }

  public int size() {
    return insns.size();
  }

  public AbstractInsnNode insn(int index) {
    return insns.get(index);
  }

  /** The index of an instruction, or of the one after a label, frame or line number. */
  public int indexOf(AbstractInsnNode node) {
    return Objects.requireNonNull(indexes.get(node));
  }

  /** Where control goes without an exception; the fall-through, if any, comes first. */
  public int[] successors(int index) {
    return successors[index];
  }

  /** The handlers that cover the instruction, innermost first. */
  public List<TryCatchBlockNode> handlers(int index) {
    return handlers.get(index);
  }

  /** The first instructions of those handlers. */
  public BitSet catchers(int index) {
    BitSet catchers = new BitSet();
    for (TryCatchBlockNode handler : handlers(index)) {
      catchers.set(indexOf(handler.handler));
    }
    return catchers;
  }

  /** Successors and catchers together. */
  public int[] edges(int index) {
    List<TryCatchBlockNode> covering = handlers(index);
    if (covering.isEmpty()) {
      return successors[index];
    }
    int normal = successors[index].length;
    int[] edges = Arrays.copyOf(successors[index], normal + covering.size());
    for (int h = 0; h < covering.size(); h++) {
      edges[normal + h] = indexOf(covering.get(h).handler);
    }
    return edges;
  }

  /** A new set of every instruction. */
  public BitSet all() {
    return range(0, size());
  }

  /** A new set of the instructions from one index up to, but without, another. */
  public static BitSet range(int from, int to) {
    BitSet range = new BitSet();
    range.set(from, to);
    return range;
  }

  /** What runs from {@code start} on, exceptions included, without leaving {@code allowed}. */
  public BitSet reach(int start, BitSet allowed) {
    BitSet reached = new BitSet();
    BitSet pending = range(start, start + 1);
    for (int i = start; i >= 0; i = pending.nextSetBit(0)) {
      pending.clear(i);
      if (allowed.get(i) && !reached.get(i)) {
        reached.set(i);
        for (int next : edges(i)) {
          pending.set(next);
        }
      }
    }
    return reached;
  }

  /** Where control goes, without an exception, when it leaves the set. */
  public BitSet exits(BitSet set) {
    BitSet exits = new BitSet();
    for (int i = set.nextSetBit(0); i >= 0; i = set.nextSetBit(i + 1)) {
      for (int next : successors[i]) {
        exits.set(next);
      }
    }
    exits.andNot(set);
    return exits;
  }

  /** Whether every path from the method's entry to {@code later} passes {@code earlier}. */
  public boolean dominates(int earlier, int later) {
    BitSet allowed = all();
    allowed.clear(earlier);
    return !reach(0, allowed).get(later);
  }
}
