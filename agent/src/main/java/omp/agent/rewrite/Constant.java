package omp.agent.rewrite;

import org.objectweb.asm.Type;

/** An int or long known when the code is written, usable wherever a variable is only read. */
final class Constant extends Storage {
  private final long value;

  private Constant(long value, Type type) {
    super(type);
    this.value = value;
  }

  static Constant of(int value) {
    return new Constant(value, Type.INT_TYPE);
  }

  static Constant of(boolean value) {
    return of(value ? 1 : 0);
  }

  static Constant ofLong(long value) {
    return new Constant(value, Type.LONG_TYPE);
  }

  @Override
  void load(Code code) {
    if (type.getSort() == Type.LONG) {
      code.pushLong(value);
    } else {
      code.push((int) value);
    }
  }

  @Override
  void store(Code code) {
    throw new IllegalStateException("a constant cannot be assigned");
  }
}
