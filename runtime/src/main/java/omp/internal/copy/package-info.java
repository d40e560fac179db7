/** The copies behind {@code private}, {@code firstprivate} and {@code threadprivate}. */
@NullMarked
package omp.internal.copy;

import org.jspecify.annotations.NullMarked;
