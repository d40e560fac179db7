/** The locks of the API, as {@link java.util.concurrent.locks.Lock}s. */
@NullMarked
package omp.internal.lock;

import org.jspecify.annotations.NullMarked;
