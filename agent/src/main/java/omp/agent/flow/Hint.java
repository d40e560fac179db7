package omp.agent.flow;

import org.jspecify.annotations.Nullable;

/**
 * The types that the compiler declared at a point where paths meet. With them, no common superclass
 * is ever computed, so no class is loaded or read.
 */
public final class Hint {
  /** By slot: a verifier type, TOP for a slot out of scope, or null for no opinion. */
  final @Nullable Object[] locals;

  /** The class of the value on top of the stack, or null for no opinion. */
  final @Nullable String top;

  public Hint(@Nullable Object[] locals, @Nullable String top) {
    this.locals = locals;
    this.top = top;
  }
}
