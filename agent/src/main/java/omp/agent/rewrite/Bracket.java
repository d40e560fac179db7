package omp.agent.rewrite;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Emitted code that must tidy up when an exception leaves it.
 *
 * <pre>
 * new Bracket(scope); the code; thrown = beginFailure(); tidy up; rethrow(); what follows the code
 * </pre>
 */
final class Bracket {
  private static final Type THROWABLE = Type.getObjectType("java/lang/Throwable");

  private final Code code;
  private final LabelNode handler;
  private final LabelNode after = new LabelNode();
  private final List<TryCatchBlockNode> outer;
  private final Local thrown;

  Bracket(Scope scope) {
    code = scope.code;
    handler = scope.label();
    thrown = code.temporary(THROWABLE);
    outer = code.pushHandler(handler, null);
  }

  /** Ends the protected code and starts the handler. */
  Local beginFailure() {
    code.handlers = outer;
    code.jump(Opcodes.GOTO, after);
    code.place(handler);
    thrown.store(code);
    return thrown;
  }

  /** Ends the protected code, and goes on after it even if it threw. */
  void ignoreFailure() {
    beginFailure();
    code.place(after);
  }

  /** Ends the handler, by throwing what the temporary now holds. */
  void rethrow() {
    thrown.load(code);
    code.op(Opcodes.ATHROW);
    code.place(after);
  }
}
