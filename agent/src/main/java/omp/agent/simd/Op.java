package omp.agent.simd;

import omp.internal.reduce.Operator;

/** What a node of a kernel computes. The names are part of the class-file format. */
public enum Op {
  /** A value that is the same in every iteration: a parameter of the kernel. */
  INVARIANT,
  /** An array parameter; the node's type is that of its elements. */
  ARRAY,
  /** The offset of an array that is indexed by the bare counter. */
  NO_OFFSET,
  COUNTER,
  /** A reduction variable as the iteration finds it. */
  ACCUMULATOR,
  /** Operands: array, offset from the counter. */
  LOAD,
  /** Operands: array, offset, value, and a mask unless every lane stores. */
  STORE,
  /** Operands: an accumulator, and the value that the iteration leaves in it. */
  UPDATE,
  ADD,
  SUB,
  MUL,
  DIV,
  NEG,
  AND,
  OR,
  XOR,
  LSHL,
  ASHR,
  LSHR,
  ABS,
  SQRT,
  MIN,
  MAX,
  FMA,
  CONVERT,
  /** Comparisons, false for NaN, give a mask. A mask has the type of the values compared. */
  EQ,
  LT,
  LE,
  NOT,
  BOTH,
  EITHER,
  /** Operands: mask, value where it is set, value elsewhere. */
  SELECT,
  /** The result of {@code lcmp} and its kin, which a jump consumes. Never in a kernel. */
  ORDER,
  /** A local whose value may come from an earlier iteration. Never in a kernel. */
  CARRIED;

  /** Returns the operation that combines two partial results of a reduction. */
  public static Op combining(Operator operator) {
    return switch (operator) {
      case SUM -> ADD;
      case PRODUCT -> MUL;
      case BIT_AND, AND -> AND;
      case BIT_OR, OR -> OR;
      case BIT_XOR -> XOR;
      case MIN -> MIN;
      case MAX -> MAX;
    };
  }
}
