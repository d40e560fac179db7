package omp.internal.reduce;

/** The built-in reduction operators. The order is part of the class-file format. */
public enum Operator {
  SUM,
  PRODUCT,
  BIT_AND,
  BIT_OR,
  BIT_XOR,
  AND,
  OR,
  MIN,
  MAX
}
