package omp.agent.simd;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;

/** Makes the expressions of one body, so that equal ones are the same object. */
final class Exprs {
  final Expr counter = new Expr(Op.COUNTER, 'I', List.of(), null, 0);
  final Expr noOffset = new Expr(Op.NO_OFFSET, 'I', List.of(), null, 0);
  final Expr carried = new Expr(Op.CARRIED, 'I', List.of(), null, 0);
  private final Map<List<Object>, Expr> known = new HashMap<>();

  Expr of(Op op, char type, Expr... operands) {
    return intern(op, type, List.of(operands), null, "");
  }

  /** {@code detail} is whatever, beside the opcode, tells this instruction from others. */
  Expr invariant(char type, AbstractInsnNode instruction, Object detail, List<Expr> operands) {
    return intern(
        Op.INVARIANT, type, operands, instruction, List.of(instruction.getOpcode(), detail));
  }

  Expr constant(char type, Object value) {
    return invariant(type, new LdcInsnNode(value), value, List.of());
  }

  Expr order(AbstractInsnNode comparison, Expr left, Expr right) {
    return intern(Op.ORDER, 'I', List.of(left, right), comparison, comparison.getOpcode());
  }

  Expr not(Expr mask) {
    return mask.op == Op.NOT ? mask.operand(0) : of(Op.NOT, mask.type, mask);
  }

  Expr select(Expr mask, Expr whenSet, Expr otherwise) {
    if (whenSet == otherwise) {
      return whenSet;
    }
    return mask.op == Op.NOT
        ? select(mask.operand(0), otherwise, whenSet)
        : of(Op.SELECT, whenSet.type, mask, whenSet, otherwise);
  }

  /** Returns the invariant {@code d} for an index that equals {@code counter + d}. */
  Expr offset(Expr index) {
    if (index == counter) {
      return noOffset;
    }
    if (index.op == Op.ADD && index.operand(0).invariant()) {
      return shift(offset(index.operand(1)), Opcodes.IADD, index.operand(0));
    }
    if ((index.op == Op.ADD || index.op == Op.SUB) && index.operand(1).invariant()) {
      int opcode = index.op == Op.ADD ? Opcodes.IADD : Opcodes.ISUB;
      return shift(offset(index.operand(0)), opcode, index.operand(1));
    }
    throw new NotVectorisable("it indexes an array by something other than counter + invariant");
  }

  private Expr shift(Expr offset, int opcode, Expr amount) {
    if (offset == noOffset && opcode == Opcodes.IADD) {
      return amount;
    }
    Expr base = offset == noOffset ? constant('I', 0) : offset;
    return invariant('I', new InsnNode(opcode), "", List.of(base, amount));
  }

  private Expr intern(
      Op op, char type, List<Expr> operands, @Nullable AbstractInsnNode insn, Object detail) {
    List<Object> key = List.of(op, type, operands, detail);
    Expr expr = known.get(key);
    if (expr == null) {
      expr = new Expr(op, type, operands, insn, 0);
      known.put(key, expr);
    }
    return expr;
  }
}
