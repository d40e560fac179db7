/** The javac plugin, and the only user of javac's internals. */
@NullMarked
package omp.agent.javac;

import org.jspecify.annotations.NullMarked;
