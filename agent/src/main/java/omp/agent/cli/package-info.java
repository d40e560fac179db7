/** The command line of the jar. */
@NullMarked
package omp.agent.cli;

import org.jspecify.annotations.NullMarked;
