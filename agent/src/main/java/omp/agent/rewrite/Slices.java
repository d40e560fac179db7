package omp.agent.rewrite;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.LabelNode;

/** Where a thread gets its runs of iterations: from the runtime, or all of them in one. */
final class Slices {
  /** The current slice, in logical iterations. Its user moves {@code from} toward {@code to}. */
  final Local from;

  final Local to;

  private final Code code;
  private final @Nullable Local loop;
  private final @Nullable Privates privates;

  /** The slices that the runtime deals to this thread. The first is yet to be fetched. */
  Slices(Local loop, Privates privates) {
    this.loop = loop;
    this.privates = privates;
    code = privates.scope.code;
    from = code.keepLong(0);
    to = code.keepLong(0);
  }

  /** One slice, which is current from the start and may be empty. */
  Slices(Code code, Local from, Local to) {
    this.code = code;
    loop = null;
    privates = null;
    this.from = from;
    this.to = to;
  }

  boolean isWhole() {
    return loop == null;
  }

  /** Makes the next slice current, or jumps if there is none. */
  void fetch(LabelNode done) {
    if (loop == null || privates == null) {
      code.jump(Opcodes.GOTO, done);
      return;
    }
    code.call(Link.LOOPS, "next", loop);
    code.jump(Opcodes.IFEQ, done);
    code.call(Link.LOOPS, "from", loop);
    from.store(code);
    code.call(Link.LOOPS, "to", loop);
    to.store(code);
    privates.beginSlice(from);
  }

  /** Makes sure that the current slice has an iteration left, or jumps if none has. */
  void refill(Scope scope, LabelNode done) {
    LabelNode ready = scope.label();
    code.jumpIf(from, Opcodes.IFLT, to, ready);
    fetch(done);
    code.place(ready);
  }
}
