/** Teams: the worker pool, fork and join, barriers, and failure. */
@NullMarked
package omp.internal.team;

import org.jspecify.annotations.NullMarked;
