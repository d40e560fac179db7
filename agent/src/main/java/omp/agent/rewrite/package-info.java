/** Turns the constructs that the scanner found into outlined methods and runtime calls. */
@NullMarked
package omp.agent.rewrite;

import org.jspecify.annotations.NullMarked;
