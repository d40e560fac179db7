/** Writes JSON. */
@NullMarked
package omp.internal.json;

import org.jspecify.annotations.NullMarked;
