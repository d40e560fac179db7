package omp.internal.task;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that a new one on the same variable, element or object may have to follow. They come in
 * generations: one writer, or any number of readers, or one mutually exclusive set. A task follows
 * the whole generation before its own. Only the thread of their parent uses it.
 */
final class Subject {
  private static final int LEAST_PRUNED = 8;

  final @Nullable Object base;
  final long index;

  private @Nullable Node writer;

  /** The last two generations since the writer. */
  private List<Node> earlier = List.of();

  private @Nullable ArrayList<Node> latest;

  /** Set if the latest generation is a mutually exclusive set. */
  private @Nullable Exclusion exclusion;

  private int pruneAt = LEAST_PRUNED;

  Subject(@Nullable Object base, long index) {
    this.base = base;
    this.index = index;
  }

  void write(Node node) {
    node.follow(writer);
    if (latest != null) {
      followAll(node, latest);
      latest.clear();
      earlier = List.of();
      exclusion = null;
    }
    writer = node;
  }

  void read(Node node) {
    if (exclusion != null) {
      startGeneration(null);
    }
    join(node);
  }

  /** The lock is the one that all sets of these siblings share. */
  void exclude(Node node, Object lock) {
    Exclusion set = exclusion;
    if (set == null) {
      set = new Exclusion(lock);
      startGeneration(set);
    }
    join(node);
    node.exclusions = new ArrayList<>(node.exclusions);
    node.exclusions.add(set);
  }

  private void startGeneration(@Nullable Exclusion set) {
    if (latest != null && !latest.isEmpty()) {
      latest.removeIf(Node::isFinished);
      earlier = latest;
      latest = null;
    }
    exclusion = set;
  }

  private void join(Node node) {
    node.follow(writer);
    followAll(node, earlier);
    if (latest == null) {
      latest = new ArrayList<>(2);
    } else if (latest.size() >= pruneAt) {
      prune(latest);
    }
    latest.add(node);
  }

  private static void followAll(Node node, List<Node> generation) {
    for (int i = 0; i < generation.size(); i++) {
      node.follow(generation.get(i));
    }
  }

  /** A task finishes after those that it follows, so finished ones need no stand-in. */
  private void prune(List<Node> generation) {
    if (generation.removeIf(Node::isFinished)) {
      earlier = List.of();
    }
    pruneAt = Math.max(LEAST_PRUNED, 2 * generation.size());
  }

  boolean isLive() {
    if (latest != null) {
      prune(latest);
    }
    return (writer != null && !writer.isFinished()) || (latest != null && !latest.isEmpty());
  }
}
