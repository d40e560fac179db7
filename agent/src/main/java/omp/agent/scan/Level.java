package omp.agent.scan;

import java.util.BitSet;
import omp.agent.flow.Comparison.Relation;
import omp.agent.flow.Variable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * One loop of a nest, taken apart. Its identity names the values that generated code keeps for it.
 */
public final class Level {
  /** The loop variable; in a for-each over an {@code Iterable}, the iterator. */
  public final Variable counter;

  /** The first instruction of the test, where each iteration ends. */
  public final int header;

  /** The counter's source type: byte, short, char, int or long. */
  public Type type = Type.INT_TYPE;

  /** The code between the marker, or the test of the loop outside, and the header. */
  public BitSet init = new BitSet();

  public int initEntry;

  /** The code from the header up to this instruction leaves both sides of the test on the stack. */
  public int compare;

  /** The loop goes on while {@code counter relation bound}. */
  public Relation relation = Relation.LT;

  /** The value of the bound; {@code Comparison.ZERO} if it is an implied 0. */
  public int bound;

  public boolean counterFirst = true;

  /** The type in which the test compares. */
  public Type boundType = Type.INT_TYPE;

  /** The statement that steps the counter; empty for an iterator. */
  public BitSet increment = new BitSet();

  /** The step, where it is a constant. */
  public @Nullable Long step;

  /** The instruction of the increment that pushes counter plus step, before any narrowing. */
  public int stepped;

  /** One iteration, the increment included. */
  public BitSet body = new BitSet();

  public int entry;

  /** Where control goes when the test fails. */
  public int exit;

  /** For an {@code Iterable}: the calls of {@code iterator()} and {@code next()}. Else -1. */
  public int iteratorCall = -1;

  public int nextCall = -1;

  /** Whether its range has to be worked out afresh in each iteration of the loops outside. */
  public boolean varies;

  Level(Variable counter, int header) {
    this.counter = counter;
    this.header = header;
  }

  public boolean iterates() {
    return iteratorCall >= 0;
  }
}
