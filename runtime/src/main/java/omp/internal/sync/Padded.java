package omp.internal.sync;

/**
 * Keeps a subclass's fields off the cache line of the object before it. The last subclass declares
 * eight more longs, which do the same for the object after it.
 */
@SuppressWarnings("unused")
public abstract class Padded {
  /** Fills the gap after the header, where the JVM would put a small field of a subclass. */
  private int gap;

  private long p0, p1, p2, p3, p4, p5, p6, p7;
}
