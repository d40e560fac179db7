/** The API: marker calls, clauses, runtime routines and locks. */
@NullMarked
package omp;

import org.jspecify.annotations.NullMarked;
