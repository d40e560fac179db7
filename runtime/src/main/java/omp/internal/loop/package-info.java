/**
 * Work-sharing: how the iterations of a loop reach threads and tasks, and its results come back.
 */
@NullMarked
package omp.internal.loop;

import org.jspecify.annotations.NullMarked;
