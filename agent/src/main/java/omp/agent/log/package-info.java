/** Writes the product's messages through a private Log4j. */
@NullMarked
package omp.agent.log;

import org.jspecify.annotations.NullMarked;
