/** Reduction operators, partial results and private copies. */
@NullMarked
package omp.internal.reduce;

import org.jspecify.annotations.NullMarked;
