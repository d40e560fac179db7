/** Generates and warms up the code of hot kernels, on a background thread. */
@NullMarked
package omp.agent.simd.late;

import org.jspecify.annotations.NullMarked;
