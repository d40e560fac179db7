/** Control flow, data flow and verifier types of a method. Knows nothing of OpenMP. */
@NullMarked
package omp.agent.flow;

import org.jspecify.annotations.NullMarked;
