package omp.agent.rewrite;

import java.util.BitSet;
import omp.agent.flow.Insns;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * A local that tasks share. It gets a cell only when one of them is deferred, so tasks that run
 * inline allocate nothing. While there is a cell, that holds the value.
 */
final class LazyCell extends Storage {
  final Storage local;
  final Local holder;

  /** The original instructions at which a deferred task may share the variable. */
  final BitSet span;

  LazyCell(Code code, Storage local, BitSet span) {
    super(Insns.isReference(local.type) ? Insns.OBJECT : local.type);
    this.local = local;
    this.span = span;
    holder = code.keepZero(Bits.carrier(type));
  }

  @Override
  void load(Code code) {
    local.load(code);
    Bits.pack(code, type);
    code.call(Link.CELLS, Bits.named("get", type), holder, Constant.of(0));
    Bits.unpack(code, type);
  }

  @Override
  void store(Code code) {
    code.dup(type);
    local.store(code);
    Bits.pack(code, type);
    code.call(Link.CELLS, Bits.named("set", type), holder, Constant.of(0));
  }

  /** Stores outside the span, where a new variable starts: tasks keep the cell of the old one. */
  void restart(Code code) {
    local.store(code);
    code.op(Opcodes.ACONST_NULL);
    holder.store(code);
  }

  /** Makes sure that there is a cell. */
  Cell promote(Code code) {
    if (local instanceof Stamped) {
      // A task's store to the cell leaves no stamp, so handing the cell over counts as one.
      local.load(code);
      local.store(code);
    }
    local.load(code);
    Bits.pack(code, type);
    code.call(Link.CELLS, Bits.named("promote", type), holder);
    holder.store(code);
    return new Cell(holder, 0, type, true);
  }

  @Override
  @Nullable Local slot() {
    return local.slot();
  }
}
