package omp;

/** The resource of a block marker: the construct ends where it is closed. */
public interface Region extends AutoCloseable {
  @Override
  void close();
}
