package omp.agent.rewrite;

import java.util.BitSet;
import omp.agent.flow.Expressions;
import omp.agent.flow.Graph;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The current thread's copy of a threadprivate field, which the runtime keeps. */
final class ThreadPrivateField extends Storage {
  private final Scope scope;
  private final String owner;
  private final String name;

  ThreadPrivateField(Scope scope, String owner, FieldInsnNode field) {
    super(Type.getType(field.desc));
    this.scope = scope;
    this.owner = owner;
    this.name = field.name;
  }

  private void loadCell(Code code, String method) {
    Type copies = Link.COPIES.parameter(method, 0);
    code.add(
        new InvokeDynamicInsnNode(
            name, "()" + copies, Link.SITES.bootstrap("threadCopies"), Type.getObjectType(owner)));
    scope.loadMember();
    code.call(Link.COPIES, method);
    code.push(0);
  }

  @Override
  void load(Code code) {
    loadCell(code, Insns.isReference(type) ? "refCell" : "wordCell");
    code.op(Insns.isReference(type) ? Opcodes.AALOAD : Opcodes.LALOAD);
    Bits.unpack(code, type);
  }

  @Override
  void store(Code code) {
    Bits.pack(code, type);
    loadCell(code, Insns.isReference(type) ? "freshRefCell" : "freshWordCell");
    code.call(Link.CELLS, Bits.named("set", type));
  }

  /**
   * The method that gives each new copy its value: the field's initialiser, lifted out of the class
   * initialiser. Where there is none, or it needs locals, it is a copy of what the field holds.
   */
  static MethodNode initialiser(Rewriting classInitialiser, FieldNode field) {
    MethodFlow flow = classInitialiser.flow;
    int visibility =
        field.access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED | Opcodes.ACC_PRIVATE);
    MethodNode method =
        new MethodNode(
            visibility | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
            "omp$initial$" + field.name,
            "()Ljava/lang/Object;",
            null,
            null);
    Code code = new Code(flow, method, 0);
    FieldInsnNode read =
        new FieldInsnNode(Opcodes.GETSTATIC, flow.owner.name, field.name, field.desc);
    BitSet stores = flow.writers(new Variable(read, null), flow.graph.all());
    int store = stores.nextSetBit(0);
    BitSet expression =
        stores.cardinality() == 1
            ? Graph.range(Expressions.start(flow, store), store)
            : new BitSet();
    if (expression.isEmpty() || !flow.locals(expression).isEmpty()) {
      code.add(read);
      Bits.box(code, Type.getType(field.desc));
      code.call(Link.COPIES, "copyIfPossible");
    } else {
      new Copier(new Scope(classInitialiser, code, null), expression)
          .fallOutAt(store)
          .copy(expression.nextSetBit(0));
      Bits.box(code, Type.getType(field.desc));
    }
    code.op(Opcodes.ARETURN);
    return Finisher.finish(code);
  }
}
