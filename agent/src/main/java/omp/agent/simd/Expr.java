package omp.agent.simd;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.analysis.Value;

/** A value in one iteration. {@link Exprs} makes each only once, so identity is equality. */
final class Expr implements Value {
  final Op op;
  final char type;
  final List<Expr> operands;

  /** One bit for each reduction variable that the value is computed from. */
  final int accumulators;

  private final @Nullable AbstractInsnNode instruction;

  Expr(Op op, char type, List<Expr> operands, @Nullable AbstractInsnNode instruction, int own) {
    this.op = op;
    this.type = type;
    this.operands = operands;
    this.instruction = instruction;
    int inherited = own;
    for (Expr operand : operands) {
      inherited |= operand.accumulators;
    }
    this.accumulators = inherited;
  }

  Expr operand(int index) {
    return operands.get(index);
  }

  boolean invariant() {
    return op == Op.INVARIANT;
  }

  /** The instruction that computes an invariant or an order from its operands. */
  AbstractInsnNode instruction() {
    return Objects.requireNonNull(instruction);
  }

  @Override
  public int getSize() {
    return Types.size(type);
  }
}
