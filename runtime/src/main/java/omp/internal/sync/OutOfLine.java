package omp.internal.sync;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a method that the JIT must call and never inline: a way into the runtime from generated
 * code, or the slow part of a wait. The build pads it past the size that HotSpot inlines. On a
 * class, it marks each method that is not private.
 *
 * <p>C2 would otherwise copy the runtime into a user's method once for each construct, run out of
 * budget for the user's own calls, and compile it all again at each new turn in the runtime.
 */
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface OutOfLine {}
