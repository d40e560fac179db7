package omp.internal.spi;

/** A service of a jar that keeps the native platform and JNA out of the application's sight. */
public interface LibraryLoader {
  /** Returns the class loader that holds them. */
  ClassLoader loader();
}
