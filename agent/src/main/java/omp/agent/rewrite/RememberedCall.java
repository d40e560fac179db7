package omp.agent.rewrite;

import java.util.Map;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LabelNode;

/** A call in code that may run again: the first run makes it, and later runs reuse its result. */
final class RememberedCall implements Step {
  private final Local made;
  private final @Nullable Local result;

  /** Emits the part that goes before the first run. */
  RememberedCall(Code code, int call) {
    Type type = Type.getReturnType(Insns.descriptor(code.flow.insn(call)));
    made = code.keepZero(Type.BOOLEAN_TYPE);
    result = type.getSort() == Type.VOID ? null : code.keepZero(type);
  }

  @Override
  public void emit(Scope scope, int call) {
    Code code = scope.code;
    MethodFlow flow = scope.flow;
    LabelNode reuse = new LabelNode();
    LabelNode done = new LabelNode();
    made.load(code);
    code.jump(Opcodes.IFNE, reuse);
    code.add(flow.insn(call).clone(Map.of()));
    if (result != null) {
      result.store(code);
    }
    made.set(code, Constant.of(true));
    code.jump(Opcodes.GOTO, done);
    code.place(reuse);
    for (int i = 1; i <= flow.operands(call).length; i++) {
      code.pop(flow.before(call).getStack(flow.depth(call) - i).asType());
    }
    code.place(done);
    if (result != null) {
      result.load(code);
    }
  }
}
