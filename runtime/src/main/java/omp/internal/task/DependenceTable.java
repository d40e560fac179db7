package omp.internal.task;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The subjects on which one task's children depend. It is an open hash table that only the task's
 * own thread uses. Subjects whose tasks have all finished are dropped when it fills, so its size
 * follows the unfinished tasks.
 */
final class DependenceTable {
  private static final int LEAST_CAPACITY = 16;

  private @Nullable Subject[] subjects = new Subject[LEAST_CAPACITY];
  private int size;

  /** How many unfinished children the task may have before it helps with them. */
  long window = 4096;

  Subject find(@Nullable Object base, long index) {
    int slot = slotOf(base, index);
    Subject subject = subjects[slot];
    if (subject == null) {
      if (2 * size >= subjects.length) {
        rebuild();
        slot = slotOf(base, index);
      }
      subject = new Subject(base, index);
      subjects[slot] = subject;
      size++;
    }
    return subject;
  }

  private int slotOf(@Nullable Object base, long index) {
    int mask = subjects.length - 1;
    int slot =
        (int) (((System.identityHashCode(base) + index) * 0x9E3779B97F4A7C15L) >>> 33) & mask;
    for (Subject s = subjects[slot];
        s != null && (s.base != base || s.index != index);
        s = subjects[slot]) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void rebuild() {
    ArrayList<Subject> live = new ArrayList<>();
    for (Subject subject : subjects) {
      if (subject != null && subject.isLive()) {
        live.add(subject);
      }
    }
    size = live.size();
    int grown = Math.min(1024, 2 * subjects.length);
    subjects = new Subject[Math.max(grown, 8 * Integer.highestOneBit(size))];
    for (Subject subject : live) {
      subjects[slotOf(subject.base, subject.index)] = subject;
    }
  }
}
