/** Windows: processor groups, pinning and load through kernel32 and ntdll. */
@NullMarked
package omp.platform.windows;

import org.jspecify.annotations.NullMarked;
