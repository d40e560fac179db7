package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.List;
import omp.agent.flow.Graph;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.TypeFlow;
import omp.agent.flow.Variable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LocalVariableNode;

/** Writes a local-variable table that follows each of the user's variables to its new slots. */
final class LocalNames {
  private LocalNames() {}

  static List<LocalVariableNode> of(Code code, Graph graph, TypeFlow types) {
    MethodFlow flow = code.flow;
    List<LocalVariableNode> table = new ArrayList<>();
    LabelNode last = code.place(new LabelNode());
    for (LocalVariableNode original :
        flow.method.localVariables == null
            ? List.<LocalVariableNode>of()
            : flow.method.localVariables) {
      Variable variable = new Variable(original.index, Type.getType(original.desc));
      int start = flow.graph.indexOf(original.start);
      int end = flow.graph.indexOf(original.end);
      // Debuggers hide a local that is called "this", and an outlined method is static.
      String name = code.offset > 0 && original.name.equals("this") ? "_this" : original.name;
      LocalVariableNode open = null;
      Code.Origin origin = null;
      for (int i = 0; i < graph.size(); i++) {
        if (!types.isReachable(i)) {
          continue;
        }
        origin = code.origins.getOrDefault(graph.insn(i), origin);
        Local local =
            origin != null && origin.index >= start && origin.index < end
                ? slotOf(origin.scope, variable)
                : null;
        Type held = local == null ? Type.VOID_TYPE : types.before(i).getLocal(local.slot).asType();
        int slot =
            local != null
                    && held.getSort() != Type.VOID
                    && Insns.stackType(held).equals(variable.type)
                ? local.slot
                : -1;
        if (slot != (open == null ? -1 : open.index)) {
          LabelNode here = new LabelNode();
          code.method.instructions.insertBefore(graph.insn(i), here);
          if (open != null) {
            open.end = here;
          }
          open =
              slot < 0
                  ? null
                  : new LocalVariableNode(
                      name, original.desc, original.signature, here, last, slot);
          if (open != null) {
            table.add(open);
          }
        }
      }
    }
    return table;
  }

  private static @Nullable Local slotOf(Scope scope, Variable variable) {
    Storage storage = scope.peek(variable);
    return storage == null ? scope.home(variable) : storage.slot();
  }
}
