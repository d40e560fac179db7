/** Linux: facts from sysfs and procfs, and pinning through the C library. */
@NullMarked
package omp.platform.linux;

import org.jspecify.annotations.NullMarked;
