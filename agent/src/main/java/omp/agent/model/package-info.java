/** The directives and clauses of the language, for both the pragma parser and the scanner. */
@NullMarked
package omp.agent.model;

import org.jspecify.annotations.NullMarked;
