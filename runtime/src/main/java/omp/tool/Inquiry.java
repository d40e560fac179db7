package omp.tool;

import org.jspecify.annotations.Nullable;

/** What a tool may ask the runtime, on any thread. Each answer is about the calling thread. */
public interface Inquiry {
  /** Returns the calling thread, or null if it has never met a construct. */
  @Nullable ThreadInfo thread();

  /** Returns its state, which is {@link ThreadState#UNDEFINED} if the runtime does not know it. */
  ThreadState state();

  /** Returns the innermost region at 0, the one around it at 1, and null past the outermost. */
  @Nullable RegionInfo region(int ancestorLevel);

  /** Returns the current task at 0, its parent at 1, and null past the initial task. */
  @Nullable TaskInfo task(int ancestorLevel);

  /** Returns a positive number that no other call returns. */
  long uniqueId();

  /** Returns how many processors the runtime may use. */
  int numProcs();

  /** Returns how many places there are. */
  int numPlaces();

  /** Returns the processors of a place; none if there is no such place. */
  int[] placeProcIds(int place);

  /** Returns the place that the thread is bound to, or -1. */
  int placeNum();

  /** Returns the places of the thread's partition. */
  int[] partitionPlaceNums();

  /** Returns the processor that runs the thread; -1 if the runtime does not know the thread. */
  int procId();

  /** Ends the tool now, as the exit of the JVM would. It gets no callback after {@code finish}. */
  void finalizeTool();
}
