package omp.agent.sharing;

import java.util.List;
import omp.agent.flow.Comparison.Relation;
import omp.agent.flow.MethodFlow;
import omp.agent.scan.Level;
import org.jspecify.annotations.Nullable;

/** Proves that two different iterations of one loop reach the same element. In doubt it says no. */
final class Distances {
  private final Level level;

  /** The counter's first value, and how far the bound is from it if that is a constant. */
  private final Polynomial first;

  private final @Nullable Long reach;
  private final Polynomial bound;

  Distances(MethodFlow flow, Level level, Subscripts indexes) {
    this.level = level;
    int store = flow.writers(level.counter, level.init).length() - 1;
    first = indexes.of(flow.stored(store));
    bound = indexes.of(level.bound);
    Long span = bound.plus(first, -1).asConstant();
    boolean closed = level.relation == Relation.LE || level.relation == Relation.GE;
    reach = span == null ? null : Long.valueOf(Math.abs(span) + (closed ? 1 : 0));
  }

  /**
   * How far the counter moves from the iteration that writes an element to another that reaches it
   * by the other subscripts; null if none is known to.
   */
  @Nullable Long between(List<Polynomial> written, List<Polynomial> other) {
    Long distance = null;
    for (int d = 0; d < written.size(); d++) {
      Polynomial subscript = written.get(d);
      Polynomial gap = subscript.plus(other.get(d), -1);
      Polynomial stride = subscript.coefficientOf(Subscripts.COUNTER);
      if (!Subscripts.isFixed(gap) || !Subscripts.isFixed(stride)) {
        return null;
      }
      long apart = stride.size() == 0 ? 0 : gap.quotient(stride);
      Long rest = gap.plus(stride, -apart).asConstant();
      // An inner counter takes up a constant that is left over, as in a[i - 1][j + 1].
      boolean swept =
          subscript.mentions(Subscripts.SWEEP)
              && (stride.size() == 0 || stride.asConstant() == null);
      if (rest == null
          || (rest != 0 && !swept)
          || (stride.size() > 0 && distance != null && distance != apart)) {
        return null;
      }
      distance = stride.size() > 0 ? Long.valueOf(apart) : distance;
    }
    boolean meet =
        distance != null
            && distance != 0
            && level.step != null
            && distance % level.step == 0
            && (reach == null || Math.abs(distance) < reach);
    return meet ? distance : null;
  }

  /** Whether all values of the counter lie in one row of a flat matrix with rows this long. */
  boolean fitsRowOf(Polynomial pitch) {
    Long length = pitch.asConstant();
    if (length != null && reach != null) {
      return reach <= Math.abs(length);
    }
    boolean up = level.step != null && level.step > 0;
    Long slack = pitch.plus(up ? bound : first, -1).asConstant();
    return slack != null && slack >= (up && level.relation != Relation.LE ? 0 : 1);
  }

  boolean hasMoreTripsThan(long count) {
    return reach != null && level.step != null && reach / Math.abs(level.step) > count;
  }

  /** Whether the other place is fixed, and is the one that the first iteration writes. */
  boolean firstWrites(Address written, Address other) {
    for (int d = 0; d < written.subscripts.size(); d++) {
      Polynomial subscript = written.subscripts.get(d);
      Polynomial shift = first.plus(Polynomial.symbol(Subscripts.COUNTER), -1);
      Polynomial atFirst =
          subscript.plus(subscript.coefficientOf(Subscripts.COUNTER).times(shift), 1);
      if (!Subscripts.isFixed(atFirst) || atFirst.plus(other.subscripts.get(d), -1).size() > 0) {
        return false;
      }
    }
    return true;
  }
}
