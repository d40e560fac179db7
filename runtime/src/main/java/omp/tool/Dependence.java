package omp.tool;

import org.jspecify.annotations.Nullable;

/**
 * One item of a {@code depend} clause. Two items have the same subject if their bases are the same
 * object and their indexes are equal.
 *
 * @param base the array or object, or what holds the variable
 * @param index the element or variable within the base, or -1 for the object as a whole
 */
public record Dependence(DependenceKind kind, @Nullable Object base, long index) {}
