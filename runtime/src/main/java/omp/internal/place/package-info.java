/** Where threads run and how many: topology, places, binding and the machine's load. */
@NullMarked
package omp.internal.place;

import org.jspecify.annotations.NullMarked;
