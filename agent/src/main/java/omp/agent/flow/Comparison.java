package omp.agent.flow;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * A conditional jump on two numbers, read as {@code left relation right} along one of its edges.
 */
public final class Comparison {
  /** In the order of the JVM's {@code if} opcodes, where neighbours negate each other. */
  public enum Relation {
    EQ,
    NE,
    LT,
    GE,
    GT,
    LE;

    /** The relation with its sides exchanged. */
    public Relation mirrored() {
      return switch (this) {
        case LT -> GT;
        case GT -> LT;
        case LE -> GE;
        case GE -> LE;
        default -> this;
      };
    }
  }

  /** Stands for the implied right side of a jump that compares with zero. */
  public static final int ZERO = -3;

  public final int left;
  public final int right;
  public final Relation relation;

  /** The instruction that takes the two sides from the stack. */
  public final int consumer;

  private Comparison(int left, int right, Relation relation, int consumer) {
    this.left = left;
    this.right = right;
    this.relation = relation;
    this.consumer = consumer;
  }

  /** What holds when the jump goes to {@code successor}, or null if it compares no numbers. */
  public static @Nullable Comparison along(MethodFlow flow, int jump, int successor) {
    int opcode = flow.opcode(jump);
    if (opcode < Opcodes.IFEQ || opcode > Opcodes.IF_ICMPLE) {
      return null;
    }
    int taken = (opcode - Opcodes.IFEQ) % 6;
    Relation relation = Relation.values()[successor == jump + 1 ? taken ^ 1 : taken];
    int first = flow.operand(jump, 0);
    if (opcode >= Opcodes.IF_ICMPEQ) {
      return new Comparison(first, flow.operand(jump, 1), relation, jump);
    } else if (flow.opcode(first) >= Opcodes.LCMP && flow.opcode(first) <= Opcodes.DCMPG) {
      return new Comparison(flow.operand(first, 0), flow.operand(first, 1), relation, first);
    }
    return new Comparison(first, ZERO, relation, jump);
  }
}
