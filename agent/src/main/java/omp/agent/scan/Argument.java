package omp.agent.scan;

import org.objectweb.asm.Type;

/** A value that a clause computes at run time. Its identity names the temporary that keeps it. */
public final class Argument {
  public final Type type;

  /** The instruction that pushes the value. */
  public final int value;

  Argument(Type type, int value) {
    this.type = type;
    this.value = value;
  }
}
