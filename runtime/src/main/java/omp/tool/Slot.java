package omp.tool;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * The key to a value that a tool keeps on threads, regions or tasks. Make each once, as a constant.
 *
 * @param <T> the type of the value
 */
@SuppressWarnings("UnusedTypeParameter") // It types the values of SlotHolder.
public final class Slot<T> {
  private static final AtomicInteger COUNT = new AtomicInteger();

  final int index = COUNT.getAndIncrement();

  /** Makes a key that differs from every other. */
  public Slot() {}
}
