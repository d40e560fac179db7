package omp.internal.link;

import omp.internal.copy.DeepCopy;
import omp.internal.copy.ThreadCopies;
import omp.internal.loop.LoopMember;
import org.jspecify.annotations.Nullable;

/** Private copies of objects, and the cells whose element 0 holds a threadprivate field. */
public final class Copies {
  private Copies() {}

  /** Throws if the object is mutable and offers no way to copy it. */
  public static @Nullable Object copy(@Nullable Object original) {
    return DeepCopy.of(original, true);
  }

  /** Returns the object itself if it offers no way to copy it. */
  public static @Nullable Object copyIfPossible(@Nullable Object original) {
    return DeepCopy.of(original, false);
  }

  public static long[] wordCell(ThreadCopies copies, LoopMember member) {
    return copies.toRead(member).word;
  }

  public static @Nullable Object[] refCell(ThreadCopies copies, LoopMember member) {
    return copies.toRead(member).reference;
  }

  public static long[] freshWordCell(ThreadCopies copies, LoopMember member) {
    return copies.toWrite(member).word;
  }

  public static @Nullable Object[] freshRefCell(ThreadCopies copies, LoopMember member) {
    return copies.toWrite(member).reference;
  }
}
