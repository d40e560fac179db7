package omp.agent.rewrite;

import org.objectweb.asm.Type;

/**
 * A private copy that notes when it was last assigned, so that the last in serial order can win.
 */
final class Stamped extends Storage {
  private final Local value;
  private final Storage now;

  /** What {@code now} was at the last store; -1 before the first. */
  final Local stamp;

  Stamped(Code code, Local value, Storage now) {
    super(value.type);
    this.value = value;
    this.now = now;
    stamp = code.temporary(Type.LONG_TYPE);
  }

  @Override
  void load(Code code) {
    value.load(code);
  }

  @Override
  void loadAs(Code code, Type wanted) {
    value.load(code);
  }

  @Override
  void store(Code code) {
    value.store(code);
    stamp.set(code, now);
  }

  @Override
  Local slot() {
    return value;
  }
}
