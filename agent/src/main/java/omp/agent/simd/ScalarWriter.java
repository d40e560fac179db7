package omp.agent.simd;

import static org.objectweb.asm.Opcodes.*;

import omp.agent.simd.Kernel.Node;
import org.objectweb.asm.tree.LabelNode;

/**
 * The code that a loop runs until, or unless, it gets vectors: a register is one lane, and a mask
 * is 0 or 1.
 */
public final class ScalarWriter extends KernelWriter {
  public ScalarWriter(Kernel kernel) {
    super(kernel, 1);
  }

  @Override
  protected char registerType(Node node) {
    return node.op().compareTo(Op.EQ) >= 0 && node.op().compareTo(Op.EITHER) <= 0
        ? 'I'
        : node.type();
  }

  @Override
  protected void broadcast(char type) {}

  @Override
  protected void combine(Op op, char type) {
    code.apply(op, type);
  }

  @Override
  protected void extract(char type, int lane) {}

  @Override
  protected void compute(Node node) {
    switch (node.op()) {
      case COUNTER -> pushCounter();
      case LOAD -> {
        pushAddress(node);
        code.op(Types.opcode(node.type(), IALOAD));
      }
      case STORE -> store(node);
      case SELECT -> {
        LabelNode otherwise = new LabelNode();
        LabelNode end = new LabelNode();
        push(node, 0);
        code.jump(IFEQ, otherwise);
        push(node, 1);
        code.jump(GOTO, end).add(otherwise);
        push(node, 2);
        code.add(end);
      }
      default -> {
        for (int operand = 0; operand < node.operands().size(); operand++) {
          push(node, operand);
        }
        operate(node);
      }
    }
  }

  private void operate(Node node) {
    switch (node.op()) {
      case CONVERT -> code.convert(operandType(node, 0), node.type());
      case NOT -> code.op(ICONST_1).op(IXOR);
      case EQ -> compare(node.type(), IFNE);
      case LT -> compare(node.type(), IFGE);
      case LE -> compare(node.type(), IFGT);
      default -> code.apply(node.op(), registerType(node));
    }
  }

  /** The {@code g} comparisons rank NaN above everything, so every test fails for it. */
  private void compare(char type, int failure) {
    switch (type) {
      case 'D' -> code.op(DCMPG);
      case 'F' -> code.op(FCMPG);
      case 'J' -> code.op(LCMP);
      default -> {}
    }
    int jump = type == 'I' ? failure + IF_ICMPEQ - IFEQ : failure;
    LabelNode failed = new LabelNode();
    LabelNode end = new LabelNode();
    code.jump(jump, failed).op(ICONST_1).jump(GOTO, end).add(failed).op(ICONST_0).add(end);
  }

  private void store(Node node) {
    LabelNode skip = new LabelNode();
    if (node.operands().size() > 3) {
      push(node, 3);
      code.jump(IFEQ, skip);
    }
    pushAddress(node);
    push(node, 2);
    code.op(Types.opcode(node.type(), IASTORE)).add(skip);
  }
}
