package omp.internal.task;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import omp.internal.hook.Events;
import omp.internal.hook.Hooks;
import omp.internal.sync.Handles;
import org.jspecify.annotations.Nullable;

/** A task's place in the graph of dependences. Only the task's creator adds edges. */
final class Node {
  private static final VarHandle SUCCESSORS =
      Handles.field(MethodHandles.lookup(), "successors", Edge.class);
  private static final VarHandle BLOCKERS =
      Handles.field(MethodHandles.lookup(), "blockers", int.class);

  /** An element of a list of successors. */
  record Edge(@Nullable Node successor, @Nullable Edge next) {}

  private static final Edge FINISHED = new Edge(null, null);

  final Task task;

  /** Pushed by the creator; swapped for {@link #FINISHED} by whoever finishes the task. */
  volatile @Nullable Edge successors;

  /** Edges added less predecessors finished, so below 0 while the creator is still adding. */
  private volatile int blockers;

  /** How many edges the creator has added and not yet put in {@link #blockers}. */
  private int edges;

  /** Whether the creator waits for the predecessors and then runs the task itself. */
  boolean awaited;

  /** The mutually exclusive sets that it belongs to. Written by the creator. */
  List<Exclusion> exclusions = List.of();

  Node(Task task) {
    this.task = task;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isFinished() {
    return successors == FINISHED;
  }

  /** Makes this node wait for the other, unless that has finished. */
  @SuppressWarnings("ReferenceEquality")
  void follow(@Nullable Node predecessor) {
    if (predecessor == null || predecessor == this) {
      return;
    }
    Edge first = predecessor.successors;
    boolean needed = first != FINISHED && (first == null || first.successor != this);
    // The only rival is the thread that finishes the predecessor.
    if (needed && SUCCESSORS.compareAndSet(predecessor, first, new Edge(this, first))) {
      edges++;
      if (Hooks.ON) {
        Events.taskDependence(predecessor.task.toolTask, task.toolTask);
      }
    }
  }

  boolean hasEdges() {
    return edges > 0;
  }

  /** Says that all edges are in. Returns whether the task is ready; else a predecessor will say. */
  boolean seal() {
    return (int) BLOCKERS.getAndAdd(this, edges) + edges == 0;
  }

  boolean isReady() {
    return blockers == 0;
  }

  /** Counts one predecessor as finished; returns whether it was the last. */
  boolean unblock() {
    return (int) BLOCKERS.getAndAdd(this, -1) == 1;
  }

  /** Marks the task as finished, and returns its successors, the latest first. */
  @Nullable Edge finish() {
    return (Edge) SUCCESSORS.getAndSet(this, FINISHED);
  }
}
