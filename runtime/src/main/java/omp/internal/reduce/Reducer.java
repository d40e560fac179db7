package omp.internal.reduce;

import org.jspecify.annotations.Nullable;

/** A reduction on objects. */
public interface Reducer {
  /** Returns what a private copy starts as. The outer value gives its type and shape. */
  @Nullable Object identity(@Nullable Object outer);

  /** Joins two partial results, the earlier first. It may change and return that one. */
  @Nullable Object combine(@Nullable Object earlier, @Nullable Object later);
}
