package omp.benchmarks.workload;

/** One computation. Each form reads the same input and overwrites the same output. */
public interface Workload {
  /** Plain Java on one thread. */
  void serial();

  /** On the JDK's common pool: a parallel stream for a loop, fork/join tasks for a recursion. */
  void pool();

  /** With pragmas. */
  void omp();

  /** Sums up the output of the form that ran last. */
  double checksum();

  /** The relative error by which the checksums of two forms may differ. */
  default double tolerance() {
    return 1e-9;
  }

  /** Runs the serial form, and throws unless it gives this checksum too. */
  default void verify(double found) {
    serial();
    double expected = checksum();
    if (!(Math.abs(found - expected) <= tolerance() * Math.abs(expected))) {
      throw new IllegalStateException(
          getClass().getSimpleName() + " gave " + found + " in place of " + expected);
    }
  }

  /** Makes the workload whose class has this simple name. */
  static Workload create(String name, int size) {
    try {
      Class<?> type = Class.forName(Workload.class.getPackageName() + "." + name);
      return (Workload) type.getDeclaredConstructor(int.class).newInstance(size);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot make the workload " + name, e);
    }
  }
}
