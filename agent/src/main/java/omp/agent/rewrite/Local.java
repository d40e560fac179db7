package omp.agent.rewrite;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.VarInsnNode;

/** A slot of the method being written. */
final class Local extends Storage {
  final int slot;

  Local(int slot, Type type) {
    super(type);
    this.slot = slot;
  }

  @Override
  void load(Code code) {
    code.add(new VarInsnNode(type.getOpcode(Opcodes.ILOAD), slot));
  }

  /** The verifier knows what a slot holds. */
  @Override
  void loadAs(Code code, Type wanted) {
    load(code);
  }

  @Override
  void store(Code code) {
    code.add(new VarInsnNode(type.getOpcode(Opcodes.ISTORE), slot));
  }

  /** Adds another long to this one. */
  void add(Code code, Storage amount) {
    load(code);
    amount.load(code);
    code.op(Opcodes.LADD);
    store(code);
  }

  void set(Code code, Storage source) {
    source.loadAs(code, type);
    store(code);
  }

  @Override
  Local slot() {
    return this;
  }
}
