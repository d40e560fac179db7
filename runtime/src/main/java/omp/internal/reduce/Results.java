package omp.internal.reduce;

import java.util.Arrays;
import omp.internal.sync.Line;
import omp.internal.sync.Padded;
import org.jspecify.annotations.Nullable;

/**
 * The partial results of one construct: a slot for each reduction and lastprivate variable. A run
 * deposits every slot, in order, and a deposit into a slot that is in use combines with it.
 *
 * <p>One thread at a time uses an instance; whatever passes it on also orders the accesses.
 */
public class Results extends Padded {
  /** Kinds of slot. Any other is the code of an operator on bits. */
  private static final int REFERENCE = -1;

  private static final int LAST = -2;
  private static final int WITHDRAWN = -3;
  private static final long UNASSIGNED = -1;

  /** A slot's words are its kind, its bits and its stamp; its objects a value and a reducer. */
  private static final int WORDS = 3;

  private static final int OBJECTS = 2;

  /** Keeps the words off the cache lines of the array's neighbours. */
  private static final int MARGIN = 8;

  /** How many values fit in a {@link Line}. */
  private static final int MOST_EXPORTED = 3;

  private long[] words = {};
  private @Nullable Object[] objects = {};
  private int count;

  /** Whether some slot is not a reduction on bits. */
  private boolean mixed;

  private Results() {}

  public static Results create() {
    return new Tail();
  }

  /** Empties the slots and lets go of the user's objects. */
  public final void clear() {
    if (mixed) {
      mixed = false;
      Arrays.fill(objects, null);
    }
    count = 0;
  }

  public final void deposit(int slot, int operator, long bits) {
    int at = at(slot);
    if (slot < count && words[at] != WITHDRAWN) {
      words[at + 1] = Operators.combine(operator, words[at + 1], bits);
    } else {
      open(slot, operator);
      words[at + 1] = bits;
    }
  }

  /** Takes a reduction's bits out. The slot must get a deposit before anything else is done. */
  public final long withdraw(int slot, long identity) {
    if (slot >= count) {
      return identity;
    }
    words[at(slot)] = WITHDRAWN;
    return words[at(slot) + 1];
  }

  /** As {@link #withdraw}, for a reduction on objects. */
  public final @Nullable Object withdrawRef(int slot, Reducer reducer, @Nullable Object outer) {
    if (slot >= count) {
      return reducer.identity(outer);
    }
    words[at(slot)] = WITHDRAWN;
    return objects[OBJECTS * slot];
  }

  public final void depositRef(int slot, Reducer reducer, @Nullable Object value) {
    if (slot < count && words[at(slot)] != WITHDRAWN) {
      objects[OBJECTS * slot] = reducer.combine(objects[OBJECTS * slot], value);
    } else {
      open(slot, REFERENCE);
      objects[OBJECTS * slot] = value;
      objects[OBJECTS * slot + 1] = reducer;
    }
  }

  /** The value with the highest stamp wins. A stamp of -1 means that none was assigned. */
  public final void depositLast(int slot, long stamp, long bits, @Nullable Object value) {
    int at = at(slot);
    if (slot >= count) {
      open(slot, LAST);
      words[at + 2] = UNASSIGNED;
    }
    if (stamp > words[at + 2]) {
      words[at + 1] = bits;
      words[at + 2] = stamp;
      objects[OBJECTS * slot] = value;
    }
  }

  private void open(int slot, int kind) {
    if (words.length < at(slot + 1) + MARGIN) {
      words = Arrays.copyOf(words, at(slot + 2) + MARGIN);
    }
    if (kind < 0) {
      mixed = true;
      if (objects.length < OBJECTS * (slot + 1)) {
        objects = Arrays.copyOf(objects, OBJECTS * (slot + 2));
      }
    }
    words[at(slot)] = kind;
    count = Math.max(count, slot + 1);
  }

  private static int at(int slot) {
    return MARGIN + WORDS * slot;
  }

  /** Deposits the results of later iterations or threads, and leaves them as they are. */
  @SuppressWarnings("NullAway") // A reference slot has its reducer.
  public final void add(Results later) {
    for (int slot = 0; slot < later.count; slot++) {
      int at = at(slot);
      int kind = (int) later.words[at];
      if (kind == REFERENCE) {
        depositRef(
            slot, (Reducer) later.objects[OBJECTS * slot + 1], later.objects[OBJECTS * slot]);
      } else if (kind == LAST) {
        depositLast(slot, later.words[at + 2], later.words[at + 1], later.objects[OBJECTS * slot]);
      } else {
        deposit(slot, kind, later.words[at + 1]);
      }
    }
  }

  /** Adds the later results and clears them. */
  public final void take(Results later) {
    add(later);
    later.clear();
  }

  /** Returns whether the values fit in a line. All members of a team give the same answer. */
  public final boolean fitsLine() {
    return !mixed && count <= MOST_EXPORTED;
  }

  public final void exportTo(Line line) {
    if (count > 0) {
      line.first = words[at(0) + 1];
    }
    if (count > 1) {
      line.second = words[at(1) + 1];
    }
    if (count > 2) {
      line.third = words[at(2) + 1];
    }
  }

  /** Deposits what results of the same shape as these have exported. */
  public final void addExported(Line line) {
    for (int slot = 0; slot < count; slot++) {
      deposit(
          slot,
          (int) words[at(slot)],
          slot == 0 ? line.first : slot == 1 ? line.second : line.third);
    }
  }

  public final boolean isAssigned(int slot) {
    return slot < count && words[at(slot) + 2] != UNASSIGNED;
  }

  /** Returns what the variable becomes, given the bits that it has. */
  public final long total(int slot, long outer) {
    if (slot >= count) {
      return outer;
    }
    int kind = (int) words[at(slot)];
    long bits = words[at(slot) + 1];
    return kind == LAST ? bits : Operators.combine(kind, outer, bits);
  }

  /** Returns what the variable becomes, given the object that it holds. */
  public final @Nullable Object totalRef(int slot, @Nullable Object outer) {
    if (slot >= count) {
      return outer;
    }
    Object value = objects[OBJECTS * slot];
    return objects[OBJECTS * slot + 1] instanceof Reducer reducer
        ? reducer.combine(outer, value)
        : value;
  }

  @SuppressWarnings("unused")
  private static final class Tail extends Results {
    private long q0, q1, q2, q3, q4, q5, q6, q7;
  }
}
