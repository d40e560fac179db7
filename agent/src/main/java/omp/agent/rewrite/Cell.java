package omp.agent.rewrite;

import omp.agent.flow.Insns;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A shared local, kept in an element of an array that all threads have. */
final class Cell extends Storage {
  final Local holder;
  final int index;

  /** Whether several threads may update it at once. */
  final boolean contended;

  Cell(Local holder, int index, Type type, boolean contended) {
    super(type);
    this.holder = holder;
    this.index = index;
    this.contended = contended;
  }

  @Override
  void load(Code code) {
    holder.load(code);
    code.push(index);
    code.op(Insns.isReference(type) ? Opcodes.AALOAD : Opcodes.LALOAD);
    Bits.unpack(code, type);
  }

  @Override
  void store(Code code) {
    Bits.pack(code, type);
    code.call(Link.CELLS, Bits.named("set", type), holder, Constant.of(index));
  }
}
