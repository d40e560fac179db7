/** Computations in three forms each. Their C twins have the same names, inputs and checksums. */
@NullMarked
package omp.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
