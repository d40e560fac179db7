package omp.agent.simd;

import java.util.ArrayList;
import java.util.List;
import omp.internal.reduce.Operator;

/**
 * One iteration of a loop as straight-line data flow: operands come before their users, and every
 * load before every store. It travels in the class file as text, {@code lanes;node;node...}.
 *
 * <p>Its code is a static method {@code long run(int from, int to, parameters..., [long[] more])}
 * for a whole number of blocks of {@code lanes} iterations. Iteration k goes to lane {@code (k -
 * from) % lanes}. The bits of the first reduction are returned, and the others left in {@code
 * more}.
 */
public record Kernel(int lanes, List<Node> nodes) {
  /**
   * One step.
   *
   * @param operands positions of earlier nodes; for an accumulator, the ordinal of its operator
   */
  public record Node(Op op, char type, List<Integer> operands) {
    /** Returns the position of one operand. */
    public int operand(int index) {
      return operands.get(index);
    }

    /** Returns the operator of an accumulator. */
    public Operator operator() {
      return Operator.values()[operand(0)];
    }

    /** Returns whether the caller passes this value in. */
    public boolean isParameter() {
      return op == Op.INVARIANT || op == Op.ARRAY;
    }
  }

  /** Reads what {@link #text} wrote. */
  public static Kernel parse(String text) {
    String[] parts = text.split(";", -1);
    List<Node> nodes = new ArrayList<>();
    for (int i = 1; i < parts.length; i++) {
      String[] words = parts[i].split(" ", -1);
      List<Integer> operands = new ArrayList<>();
      for (int w = 2; w < words.length; w++) {
        operands.add(Integer.valueOf(words[w]));
      }
      nodes.add(new Node(Op.valueOf(words[0]), words[1].charAt(0), operands));
    }
    return new Kernel(Integer.parseInt(parts[0]), nodes);
  }

  /** Returns the form that is kept in the class file. */
  public String text() {
    StringBuilder text = new StringBuilder().append(lanes);
    for (Node node : nodes) {
      text.append(';').append(node.op.name()).append(' ').append(node.type);
      for (int operand : node.operands) {
        text.append(' ').append(operand);
      }
    }
    return text.toString();
  }

  /** Returns the descriptor of the kernel's method. */
  public String descriptor() {
    StringBuilder descriptor = new StringBuilder("(II");
    for (Node node : nodes) {
      if (node.isParameter()) {
        descriptor.append(node.op == Op.ARRAY ? "[" : "").append(node.type);
      }
    }
    return descriptor.append(all(Op.UPDATE).size() > 1 ? "[J)J" : ")J").toString();
  }

  /** Returns the nodes of one kind, in order. */
  public List<Node> all(Op op) {
    List<Node> found = new ArrayList<>();
    for (Node node : nodes) {
      if (node.op == op) {
        found.add(node);
      }
    }
    return found;
  }

  /** Returns about what an iteration of scalar code costs, in additions. */
  int cost() {
    int cost = 0;
    for (Node node : nodes) {
      cost += node.op == Op.DIV || node.op == Op.SQRT ? 24 : node.isParameter() ? 0 : 1;
    }
    return cost;
  }

  /** Returns 2 if any value has 64 bits, else 1. */
  public int slotsPerLane() {
    int slots = 1;
    for (Node node : nodes) {
      slots = Math.max(slots, Types.size(node.type()));
    }
    return slots;
  }

  /** Returns whether the result depends on which lane takes which iteration. */
  public boolean rounds() {
    for (Node update : all(Op.UPDATE)) {
      if (Types.floating(update.type)) {
        return true;
      }
    }
    return false;
  }
}
