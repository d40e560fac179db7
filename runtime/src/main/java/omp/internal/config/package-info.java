/** The OMP_ and KMP_ settings: one table, its grammars, its precedence rules and its displays. */
@NullMarked
package omp.internal.config;

import org.jspecify.annotations.NullMarked;
