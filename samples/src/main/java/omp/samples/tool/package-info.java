/** A sample of the tool interface. */
@NullMarked
package omp.samples.tool;

import org.jspecify.annotations.NullMarked;
