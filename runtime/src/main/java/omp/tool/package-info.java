/** The tool interface: callbacks for what the runtime does, modelled on OpenMP's OMPT. */
@NullMarked
package omp.tool;

import org.jspecify.annotations.NullMarked;
