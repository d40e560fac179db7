/** The debugger view: a snapshot of the runtime, and the management bean that serves it. */
@NullMarked
package omp.debug;

import org.jspecify.annotations.NullMarked;
