package omp.agent.simd;

import omp.internal.reduce.Operator;
import org.objectweb.asm.Type;

/** A primitive reduction variable that is held in a local. */
public record Accumulator(int slot, Type type, Operator operator) {
  char descriptor() {
    return type.getDescriptor().charAt(0);
  }

  /** Whether the result depends on the order in which values are combined. */
  boolean floating() {
    return Types.floating(descriptor());
  }
}
