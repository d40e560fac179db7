package omp.agent.rewrite;

import java.util.Map;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.sharing.Hazard;
import omp.agent.sharing.Plan;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.LdcInsnNode;

/** Makes a fork test for the races that only the values of a run can prove. */
final class HazardTests {
  private HazardTests() {}

  static void emit(Scope scope, Plan plan, Local fork) {
    Code code = scope.code;
    MethodFlow flow = plan.construct.flow;
    for (Hazard hazard : plan.hazards.values()) {
      // A value that throws is left to the loop, which may never come to use it.
      Bracket attempt = new Bracket(scope);
      fork.load(code);
      code.add(new LdcInsnNode(hazard.name));
      push(scope, flow, hazard.changed);
      if (hazard.other < 0) {
        code.call(Link.HAZARDS, "collection");
      } else {
        push(scope, flow, hazard.other);
        pushGap(scope, flow, hazard);
        code.call(Link.HAZARDS, "overlap", Constant.ofLong(hazard.stride));
      }
      attempt.ignoreFailure();
    }
  }

  private static void pushGap(Scope scope, MethodFlow flow, Hazard hazard) {
    Code code = scope.code;
    code.pushLong(0);
    for (Hazard.Term term : hazard.gap) {
      code.pushLong(term.coefficient);
      for (int factor : term.factors) {
        push(scope, flow, factor);
        if (flow.result(factor).getSize() == 1) {
          code.op(Opcodes.I2L);
        }
        code.op(Opcodes.LMUL);
      }
      code.op(Opcodes.LADD);
    }
  }

  private static void push(Scope scope, MethodFlow flow, int value) {
    Variable variable = flow.variable(value);
    if (variable != null) {
      scope.storage(variable).loadAs(scope.code, flow.result(value).asType());
    } else {
      for (int operand : flow.operands(value)) {
        push(scope, flow, operand);
      }
      scope.code.add(flow.insn(value).clone(Map.of()));
    }
  }
}
