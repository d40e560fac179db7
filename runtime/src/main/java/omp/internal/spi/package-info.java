/** What the runtime needs from outside the JDK: a place for messages, and the operating system. */
@NullMarked
package omp.internal.spi;

import org.jspecify.annotations.NullMarked;
