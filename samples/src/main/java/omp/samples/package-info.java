/** Programs that each teach one thing. {@code scripts/run-sample NAME} starts one. */
@NullMarked
package omp.samples;

import org.jspecify.annotations.NullMarked;
