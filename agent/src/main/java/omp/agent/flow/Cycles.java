package omp.agent.flow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The natural loops of a method. Compilers of Java emit reducible graphs, so an edge back to an
 * instruction on the depth-first path closes a loop, and that instruction is its header.
 */
public final class Cycles {
  private final Map<Integer, BitSet> byHeader = new TreeMap<>();
  private final List<List<Integer>> predecessors = new ArrayList<>();

  Cycles(Graph graph) {
    for (int i = 0; i < graph.size(); i++) {
      predecessors.add(new ArrayList<>(2));
    }
    List<int[]> backEdges = new ArrayList<>();
    int[] path = new int[graph.size()];
    int[] nextEdge = new int[graph.size()];
    BitSet seen = Graph.range(0, 1);
    BitSet onPath = Graph.range(0, 1);
    for (int depth = 0; depth >= 0; ) {
      int from = path[depth];
      int[] edges = graph.edges(from);
      if (nextEdge[from] == edges.length) {
        onPath.clear(from);
        depth--;
        continue;
      }
      boolean exceptional = nextEdge[from] >= graph.successors(from).length;
      int to = edges[nextEdge[from]++];
      predecessors.get(to).add(from);
      if (!seen.get(to)) {
        seen.set(to);
        onPath.set(to);
        path[++depth] = to;
      } else if (onPath.get(to) && !exceptional) {
        // The handlers of finally and synchronized cover themselves, which makes no loop.
        backEdges.add(new int[] {from, to});
      }
    }
    for (int[] edge : backEdges) {
      addLoop(edge[0], edge[1]);
    }
  }

  private void addLoop(int latch, int header) {
    BitSet members = byHeader.getOrDefault(header, Graph.range(header, header + 1));
    byHeader.put(header, members);
    List<Integer> pending = new ArrayList<>(List.of(latch));
    while (!pending.isEmpty()) {
      int i = pending.remove(pending.size() - 1);
      if (!members.get(i)) {
        members.set(i);
        pending.addAll(predecessors.get(i));
      }
    }
  }

  /** The instructions of the loop with this header, or null if it heads none. */
  public @Nullable BitSet loopAt(int header) {
    return byHeader.get(header);
  }

  /** The loops whose header lies in the set, by header. */
  public Map<Integer, BitSet> within(BitSet set) {
    Map<Integer, BitSet> found = new TreeMap<>();
    for (Map.Entry<Integer, BitSet> loop : byHeader.entrySet()) {
      if (set.get(loop.getKey())) {
        found.put(loop.getKey(), loop.getValue());
      }
    }
    return found;
  }

  /** Whether a loop whose header lies in the set runs the instruction. */
  public boolean repeats(int index, BitSet set) {
    for (BitSet loop : within(set).values()) {
      if (loop.get(index)) {
        return true;
      }
    }
    return false;
  }

  /** The reachable instructions that pass control to this one, by exceptions too. */
  public List<Integer> predecessors(int index) {
    return predecessors.get(index);
  }
}
