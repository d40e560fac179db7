/** Finds the constructs of a method: markers, clauses, blocks and loops. */
@NullMarked
package omp.agent.scan;

import org.jspecify.annotations.NullMarked;
