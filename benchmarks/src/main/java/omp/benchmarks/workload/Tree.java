package omp.benchmarks.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;

/**
 * Counts the nodes of an unbalanced tree. Below the root, a node's hash gives it four children or
 * none, with odds that leave most subtrees tiny and a few huge.
 */
final class Tree extends Recursion {
  private static final int HASH_ROUNDS = 20;

  private final int rootChildren;

  Tree(int rootChildren) {
    this.rootChildren = rootChildren;
  }

  private static long child(long node, int index) {
    long hash = node + index;
    for (int round = 0; round < HASH_ROUNDS; round++) {
      hash = Data.mix(hash);
    }
    return hash;
  }

  private int children(long node) {
    if (node == 0) {
      return rootChildren;
    }
    return (node & 1023) < 252 ? 4 : 0;
  }

  private long plain(long node) {
    long total = 1;
    for (int i = 0; i < children(node); i++) {
      total += plain(child(node, i));
    }
    return total;
  }

  @Override
  long plain() {
    return plain(0);
  }

  private long forked(long node) {
    List<ForkJoinTask<Long>> visits = new ArrayList<>();
    for (int i = 0; i < children(node); i++) {
      int index = i;
      visits.add(ForkJoinTask.adapt(() -> forked(child(node, index))));
    }
    return 1 + total(visits);
  }

  @Override
  ForkJoinTask<Long> forked() {
    return ForkJoinTask.adapt(() -> forked(0));
  }

  private long withTasks(long node) {
    long total = 1;
    for (int i = 0; i < children(node); i++) {
      // #omp task shared(total)
      total += withTasks(child(node, i));
    }
    // #omp taskwait
    return total;
  }

  @Override
  long withTasks() {
    return withTasks(0);
  }
}
