package omp.internal.place;

/** Marks the runtime's own worker threads, which are no load and have no mask of their own. */
public interface PoolThread {}
