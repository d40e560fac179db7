/** Lowers the pragmas of classes that plain javac compiled, from their source files. */
@NullMarked
package omp.agent.source;

import org.jspecify.annotations.NullMarked;
