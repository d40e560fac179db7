/** What the runtime calls at each event, and the delivery of those events to tools. */
@NullMarked
package omp.internal.hook;

import org.jspecify.annotations.NullMarked;
