/** Waiting, waking and mutual exclusion. */
@NullMarked
package omp.internal.sync;

import org.jspecify.annotations.NullMarked;
