/** The JMH benchmarks. {@code scripts/bench} runs them beside their peers. */
@NullMarked
package omp.benchmarks;

import org.jspecify.annotations.NullMarked;
