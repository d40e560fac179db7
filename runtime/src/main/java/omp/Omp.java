package omp;

/** OpenMP for Java: the marker calls and the runtime routines, all static. */
public final class Omp extends OmpRoutines {
  private Omp() {}
}
