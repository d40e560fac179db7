/** Decides how each variable of a construct is shared, and refuses what would race. */
@NullMarked
package omp.agent.sharing;

import org.jspecify.annotations.NullMarked;
