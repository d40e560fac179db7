package omp.agent.simd.late;

import static org.objectweb.asm.Opcodes.*;

import java.util.EnumSet;
import java.util.Set;
import omp.agent.simd.Kernel;
import omp.agent.simd.Kernel.Node;
import omp.agent.simd.Op;
import omp.agent.simd.Types;
import org.objectweb.asm.tree.LabelNode;

/** A kernel for where there is no Vector API: a register is one lane, and a mask is 0 or 1. */
final class ScalarWriter extends KernelWriter {
  private static final Set<Op> MASKS = EnumSet.range(Op.EQ, Op.EITHER);

  ScalarWriter(Kernel kernel) {
    super(kernel, 1);
  }

  @Override
  char registerType(Node node) {
    return MASKS.contains(node.op()) ? 'I' : node.type();
  }

  @Override
  void broadcast(char type, Runnable scalar) {
    scalar.run();
  }

  @Override
  void combine(Op op, char type) {
    code.apply(op, type);
  }

  @Override
  void extract(char type, int lane) {}

  @Override
  void compute(Node node) {
    switch (node.op()) {
      case COUNTER -> pushCounter();
      case LOAD -> {
        pushAddress(node);
        code.op(Types.opcode(node.type(), IALOAD));
      }
      case STORE -> store(node);
      case SELECT -> {
        push(node, 0);
        choose(IFEQ, () -> push(node, 1), () -> push(node, 2));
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
    choose(jump, () -> code.op(ICONST_1), () -> code.op(ICONST_0));
  }

  private void choose(int jump, Runnable fallen, Runnable taken) {
    LabelNode otherwise = new LabelNode();
    LabelNode end = new LabelNode();
    code.jump(jump, otherwise);
    fallen.run();
    code.jump(GOTO, end).add(otherwise);
    taken.run();
    code.add(end);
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
