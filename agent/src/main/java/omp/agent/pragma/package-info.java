/** Finds pragma comments, parses them, and says which marker calls they stand for. */
@NullMarked
package omp.agent.pragma;

import org.jspecify.annotations.NullMarked;
