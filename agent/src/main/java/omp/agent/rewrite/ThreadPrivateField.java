package omp.agent.rewrite;

import java.util.BitSet;
import omp.agent.flow.Expressions;
import omp.agent.flow.Graph;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.scan.Classes;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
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
   * initialiser. Where it cannot be lifted, it is a copy of what the field holds.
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
    FieldInsnNode read = read(flow, field);
    Type type = Type.getType(field.desc);
    BitSet expression = liftable(flow, read);
    if (expression.isEmpty()) {
      code.add(read);
      Bits.box(code, type);
      code.call(Link.COPIES, "copyIfPossible");
    } else {
      if (Insns.isReference(type)) {
        // The assignment may stand under a condition that did not hold.
        LabelNode assigned = new LabelNode();
        code.add(read);
        code.jump(Opcodes.IFNONNULL, assigned);
        code.op(Opcodes.ACONST_NULL);
        code.op(Opcodes.ARETURN);
        code.place(assigned);
      }
      new Copier(new Scope(classInitialiser, code, null), expression)
          .fallOutAt(expression.length())
          .copy(expression.nextSetBit(0));
      Bits.box(code, type);
    }
    code.op(Opcodes.ARETURN);
    return Finisher.finish(code);
  }

  /**
   * Ends a class initialiser. A field that later copies are made from gets an object of its own,
   * since the initialising thread goes on changing the one that it made.
   */
  static void keepOriginals(Scope scope) {
    MethodFlow flow = scope.flow;
    for (FieldNode field : flow.owner.fields) {
      FieldInsnNode read = read(flow, field);
      Type type = Type.getType(field.desc);
      if ((field.access & Opcodes.ACC_STATIC) != 0
          && Classes.isThreadPrivate(field)
          && Insns.isReference(type)
          && liftable(flow, read).isEmpty()) {
        scope.code.add(read);
        scope.code.call(Link.COPIES, "copyIfPossible");
        scope.code.cast(type);
        new FieldStorage(read, null).store(scope.code);
      }
    }
  }

  private static FieldInsnNode read(MethodFlow flow, FieldNode field) {
    return new FieldInsnNode(Opcodes.GETSTATIC, flow.owner.name, field.name, field.desc);
  }

  /** The code that computes the field's first value, if that is all there is to it; else empty. */
  private static BitSet liftable(MethodFlow flow, FieldInsnNode read) {
    Variable field = new Variable(read, null);
    BitSet stores = flow.writers(field, flow.graph.all());
    if (stores.cardinality() != 1) {
      return new BitSet();
    }
    int store = stores.nextSetBit(0);
    BitSet expression = Graph.range(Expressions.start(flow, store), store);
    Type type = Type.getType(read.desc);
    boolean isTable = type.getSort() == Type.ARRAY && !Insns.isReference(type.getElementType());
    boolean whole = flow.locals(expression).isEmpty();
    for (int i = 0; whole && i < flow.graph.size(); i++) {
      if (flow.opcode(i) == Opcodes.RETURN) {
        whole = Insns.isReference(type) || flow.graph.dominates(store, i);
      } else if (isTable && flow.isReachable(i) && flow.reads(i, field)) {
        // A static block may be filling it in.
        whole = false;
      }
    }
    return whole ? expression : new BitSet();
  }
}
