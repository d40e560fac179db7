/** Applies the rewriter to classes, as they load or ahead of time. */
@NullMarked
package omp.agent.weave;

import org.jspecify.annotations.NullMarked;
