package omp.internal.sync;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A word that threads signal through, alone on its cache line but for the data that it guards. */
public class Line extends Padded {
  private static final VarHandle VALUE = Handles.field(MethodHandles.lookup(), "value", long.class);
  private static final VarHandle TAG = Handles.field(MethodHandles.lookup(), "tag", long.class);

  /** Says what the line holds at present. Each user of a line gives it a meaning. */
  public volatile long tag;

  public volatile long value;

  /** Plain data, written before {@link #publish} and read after {@link #value}. */
  public long first, second, third;

  private Line() {}

  public static Line create() {
    return new Tail();
  }

  /** Stores with release ordering and no fence. */
  public final void publish(long newValue) {
    VALUE.setRelease(this, newValue);
  }

  public final boolean compareAndSet(long expected, long newValue) {
    return VALUE.compareAndSet(this, expected, newValue);
  }

  public final long getAndAdd(long delta) {
    return (long) VALUE.getAndAdd(this, delta);
  }

  /**
   * Starts a new use of the line, on behalf of all who share it: the first to come stores the
   * initial value. Returns false if another thread is doing so at this moment.
   *
   * @param use positive, and different from every earlier use
   */
  public final boolean open(long use, long initial) {
    long seen = tag;
    if (seen == use) {
      return true;
    }
    if (seen == -use || !TAG.compareAndSet(this, seen, -use)) {
      return false;
    }
    VALUE.setRelease(this, initial);
    TAG.setRelease(this, use);
    return true;
  }

  @SuppressWarnings("unused")
  private static final class Tail extends Line {
    private long q0, q1, q2, q3, q4, q5, q6, q7;
  }
}
