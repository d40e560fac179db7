/** What the code in front of a vectorised {@code simd} loop calls. */
@NullMarked
package omp.internal.simd;

import org.jspecify.annotations.NullMarked;
