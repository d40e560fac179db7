package omp.internal.stats;

import omp.tool.SourceLocation;
import org.jspecify.annotations.Nullable;

/** One stretch of one thread's timeline, in nanoseconds since the epoch began. */
record Span(Timer timer, @Nullable SourceLocation location, int depth, long start, long stop) {}
