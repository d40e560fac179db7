package omp.internal.debug;

import java.lang.management.LockInfo;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import omp.debug.Snapshot.LockKind;
import omp.debug.Snapshot.LockView;
import omp.internal.lock.LockProbe;
import omp.internal.lock.ThreadLock;
import omp.internal.sync.Mutex;
import omp.internal.team.ThreadContext;
import org.jspecify.annotations.Nullable;

/** The locks of one snapshot: the runtime's own, and the JVM's. */
final class LockTable {
  private static final class Row {
    final int id;
    final LockKind kind;
    final String name;
    final List<Long> waiters = new ArrayList<>();
    @Nullable String location;
    @Nullable Long owner;
    int depth;

    Row(int id, LockKind kind, String name) {
      this.id = id;
      this.kind = kind;
      this.name = name;
    }
  }

  /** By the mutex, or by the kind and the name that the JVM gives. */
  private final Map<Object, Row> rows = new LinkedHashMap<>();

  /** By {@link ThreadContext#id}, which is how a mutex names its holder. */
  private final Map<Long, Sighting> holders = new HashMap<>();

  private final Map<Long, Integer> wanted = new HashMap<>();

  LockTable(List<Sighting> threads) {
    for (Sighting thread : threads) {
      ThreadContext context = thread.context();
      if (context != null) {
        holders.put(context.id, thread);
      }
      addMonitors(thread);
    }
    threads.forEach(this::addWait);
    for (Mutex critical : Mutex.criticals()) {
      Sighting holder = holders.get(critical.holderId());
      if (holder != null) {
        rowOf(critical).location = holder.frames().location();
      }
    }
  }

  /** Returns the id of the lock that the thread waits for. */
  @Nullable Integer wantedBy(Sighting thread) {
    return wanted.get(thread.id());
  }

  boolean isHeldBy(Sighting thread) {
    return rows.values().stream().anyMatch(row -> row.owner != null && row.owner == thread.id());
  }

  List<LockView> views() {
    return rows.values().stream()
        .map(
            row ->
                new LockView(
                    row.id,
                    row.kind,
                    row.name,
                    row.location,
                    row.owner,
                    row.depth,
                    List.copyOf(row.waiters)))
        .toList();
  }

  /** The JVM lists a monitor once for each time that it was entered, the outermost last. */
  private void addMonitors(Sighting thread) {
    ThreadInfo info = thread.info();
    if (info != null) {
      for (MonitorInfo monitor : info.getLockedMonitors()) {
        Row row = rowOf(LockKind.MONITOR, monitor);
        row.owner = thread.id();
        row.depth++;
        row.location = thread.frames().locationFrom(monitor.getLockedStackDepth());
      }
    }
  }

  private void addWait(Sighting thread) {
    Mutex mutex = thread.wanted();
    ThreadInfo info = thread.info();
    Row row;
    if (mutex != null) {
      row = rowOf(mutex);
    } else if (info != null && thread.waitsInJvm()) {
      boolean monitor = thread.state() == Thread.State.BLOCKED;
      row = rowOf(monitor ? LockKind.MONITOR : LockKind.SYNCHRONIZER, info.getLockInfo());
      if (row.owner == null && info.getLockOwnerId() != -1) {
        row.owner = info.getLockOwnerId();
        row.depth = 1;
      }
    } else {
      return;
    }
    row.waiters.add(thread.id());
    wanted.put(thread.id(), row.id);
    if (row.location == null) {
      row.location = thread.frames().location();
    }
  }

  private Row rowOf(LockKind kind, LockInfo lock) {
    return row(List.of(kind, lock.toString()), kind, lock.toString());
  }

  private Row rowOf(Mutex mutex) {
    Row row;
    int depth = 1;
    if (mutex.subject instanceof ThreadLock lock) {
      LockKind kind = LockProbe.nests(lock) ? LockKind.NEST_LOCK : LockKind.LOCK;
      String name =
          new LockInfo(lock.getClass().getName(), System.identityHashCode(lock)).toString();
      row = row(mutex, kind, name);
      depth = LockProbe.depth(lock);
    } else {
      row = row(mutex, LockKind.CRITICAL, mutex.subject.toString());
    }
    Sighting holder = holders.get(mutex.holderId());
    row.owner = holder == null ? null : holder.id();
    row.depth = mutex.holderId() == 0 ? 0 : depth;
    return row;
  }

  private Row row(Object key, LockKind kind, String name) {
    int nextId = rows.size();
    return rows.computeIfAbsent(key, added -> new Row(nextId, kind, name));
  }
}
