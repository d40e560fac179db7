/** The entry points: the only part of the agent that the application's class loader holds. */
@NullMarked
package omp.agent.boot;

import org.jspecify.annotations.NullMarked;
