package omp.agent.rewrite;

import omp.agent.sharing.Plan;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Sections as iterations: the n-th runs the n-th section. */
final class SectionIterations implements Iterations {
  private final Plan plan;

  SectionIterations(Plan plan) {
    this.plan = plan;
  }

  @Override
  public Local count(Scope scope) {
    return scope.code.keepLong(plan.children.size());
  }

  @Override
  public void run(Scope scope, Slices slices) {
    if (plan.children.isEmpty()) {
      return;
    }
    Code code = scope.code;
    LabelNode done = scope.label();
    LabelNode next = code.place(scope.label());
    LabelNode[] sections = new LabelNode[plan.children.size()];
    for (int i = 0; i < sections.length; i++) {
      sections[i] = new LabelNode();
    }
    slices.refill(scope, done);
    slices.from.load(code);
    code.op(Opcodes.L2I);
    slices.from.add(code, Constant.ofLong(1));
    code.add(new TableSwitchInsnNode(0, sections.length - 1, next, sections));
    for (int i = 0; i < sections.length; i++) {
      code.place(sections[i]);
      Plan section = plan.children.get(i);
      Copier.copyBody(scope.child(section), section.construct);
      code.jump(Opcodes.GOTO, next);
    }
    code.place(done);
    scope.atMarker();
  }

  @Override
  public void finish(Scope scope) {}
}
