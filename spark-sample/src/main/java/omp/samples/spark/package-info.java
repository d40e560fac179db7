/** OpenMP inside each executor, Apache Spark across them. */
@NullMarked
package omp.samples.spark;

import org.jspecify.annotations.NullMarked;
