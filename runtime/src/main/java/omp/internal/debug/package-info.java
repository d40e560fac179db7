/** Takes snapshots of a running or hung runtime. Nothing here loads until one is asked for. */
@NullMarked
package omp.internal.debug;

import org.jspecify.annotations.NullMarked;
