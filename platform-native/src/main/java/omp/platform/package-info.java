/** What the native platforms share. */
@NullMarked
package omp.platform;

import org.jspecify.annotations.NullMarked;
