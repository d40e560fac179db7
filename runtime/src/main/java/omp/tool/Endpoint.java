package omp.tool;

/** Which end of a scope a callback reports. */
public enum Endpoint {
  BEGIN,
  END
}
