package omp.internal.task;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Which of one task's children last wrote, and have since read, each subject. It is an open hash
 * table that only the task's own thread uses. Subjects whose tasks have all finished are dropped
 * when it fills, so its size follows the unfinished tasks.
 */
final class DependenceTable {
  private static final int LEAST_CAPACITY = 16;
  private static final int LEAST_READERS = 8;

  private static final class Subject {
    final @Nullable Object base;
    final long index;
    @Nullable Node writer;
    @Nullable ArrayList<Node> readers;
    int mostReaders = LEAST_READERS;

    Subject(@Nullable Object base, long index) {
      this.base = base;
      this.index = index;
    }

    boolean isLive() {
      dropFinishedReaders();
      return (writer != null && !writer.isFinished()) || (readers != null && !readers.isEmpty());
    }

    void dropFinishedReaders() {
      if (readers != null) {
        readers.removeIf(Node::isFinished);
        mostReaders = Math.max(LEAST_READERS, 2 * readers.size());
      }
    }
  }

  private @Nullable Subject[] subjects = new Subject[LEAST_CAPACITY];
  private int size;

  /** How many unfinished children the task may have before it helps with them. */
  long window = 4096;

  void read(Node node, @Nullable Object base, long index) {
    Subject subject = find(base, index);
    node.follow(subject.writer);
    if (subject.readers == null) {
      subject.readers = new ArrayList<>(2);
    } else if (subject.readers.size() >= subject.mostReaders) {
      subject.dropFinishedReaders();
    }
    subject.readers.add(node);
  }

  void write(Node node, @Nullable Object base, long index) {
    Subject subject = find(base, index);
    ArrayList<Node> readers = subject.readers;
    node.follow(subject.writer);
    if (readers != null) {
      for (int i = 0; i < readers.size(); i++) {
        node.follow(readers.get(i));
      }
      readers.clear();
    }
    subject.writer = node;
  }

  private Subject find(@Nullable Object base, long index) {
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
