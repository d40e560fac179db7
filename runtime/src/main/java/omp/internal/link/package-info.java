/** Everything that generated code calls. The rewriter finds these methods by name. */
@NullMarked
package omp.internal.link;

import org.jspecify.annotations.NullMarked;
