/** Statistics: a built-in tool that times every construct, and its reports. */
@NullMarked
package omp.internal.stats;

import org.jspecify.annotations.NullMarked;
