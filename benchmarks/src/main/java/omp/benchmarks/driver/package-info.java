/** Runs each benchmark beside its peers, and writes the figures into the manual. */
@NullMarked
package omp.benchmarks.driver;

import org.jspecify.annotations.NullMarked;
