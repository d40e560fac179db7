package omp.agent.rewrite;

import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import omp.agent.scan.ClauseCall;
import omp.agent.scan.Construct;
import omp.agent.scan.Item;
import omp.internal.link.Tasks;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LabelNode;

/**
 * Turns the items of {@code depend} into keys. A reference stands both for the place that holds it
 * and for the object, so that {@code tiles[i]} and a local copy of it order the same tasks. Two
 * places that got the same key by chance would only be ordered needlessly.
 */
final class Dependences {
  private final Scope scope;
  private final Code code;
  private final Local task;
  private final Constant kind;

  private Dependences(Scope scope, Local task, ClauseCall clause) {
    this.scope = scope;
    this.task = task;
    code = scope.code;
    kind =
        Constant.of(
            switch (clause.method) {
              case "dependIn" -> Tasks.IN;
              case "dependOut" -> Tasks.OUT;
              case "dependInout" -> Tasks.INOUT;
              default -> Tasks.MUTEXINOUTSET;
            });
  }

  static void emit(Scope scope, Construct construct, Local task) {
    for (ClauseCall clause : construct.clauses.calls) {
      if (clause.kind == ClauseKind.DEPEND) {
        for (Item item : clause.items) {
          new Dependences(scope, task, clause).add(item);
        }
      }
    }
  }

  private void add(Item item) {
    AbstractInsnNode access = scope.flow.insn(item.access);
    if (item.variable != null) {
      addLocal(item, item.variable);
    } else if (Insns.constant(access) != null) {
      // All that the compiler has left of a constant variable is its value.
      addPlace(key("=" + Insns.constant(access)));
    } else if (Insns.loadsElement(access)) {
      code.call(
          Link.TASKS,
          "dependOnElement",
          scope.member(),
          task,
          kind,
          scope.value(item.address.get(0)),
          scope.value(item.address.get(1)));
    } else if (access instanceof FieldInsnNode field) {
      Local object = item.address.isEmpty() ? null : scope.value(item.address.get(0));
      code.call(
          Link.TASKS,
          "depend",
          scope.member(),
          task,
          kind,
          object == null ? code.keepZero(Insns.OBJECT) : object,
          key(field.name));
      if (Insns.isReference(Type.getType(field.desc))) {
        code.call(
            Link.TASKS,
            "dependOnObject",
            scope.member(),
            task,
            kind,
            new FieldStorage(field, object));
      }
    } else {
      code.call(
          Link.TASKS,
          "dependOnObject",
          scope.member(),
          task,
          kind,
          scope.value(item.address.get(0)));
    }
  }

  /**
   * A local that holds an object and is never shared, like a tile declared in a loop, means only
   * that object: as a place it would be the same in every iteration, and order all the tasks.
   */
  private void addLocal(Item item, Variable local) {
    MethodFlow flow = scope.flow;
    Storage storage = scope.storage(local);
    Constant place = key(flow.owner.name + flow.method.name + local);
    if (!Insns.isReference(local.type)) {
      addPlace(place);
      return;
    }
    code.call(Link.TASKS, "dependOnObject", scope.member(), task, kind, storage);
    String type = item.type.getInternalName();
    boolean hasNoIdentity = type.equals("java/lang/String") || Insns.primitiveOf(type) != null;
    LabelNode done = new LabelNode();
    if (!(storage instanceof Cell) && !(storage instanceof LazyCell) && !hasNoIdentity) {
      storage.load(code);
      code.jump(Opcodes.IFNONNULL, done);
    }
    addPlace(place);
    code.place(done);
  }

  private void addPlace(Constant place) {
    code.call(Link.TASKS, "depend", scope.member(), task, kind, code.keepZero(Insns.OBJECT), place);
  }

  /** A negative number, which no array index is; -1 is the runtime's for the object itself. */
  private static Constant key(String name) {
    return Constant.ofLong(-2L - Integer.toUnsignedLong(name.hashCode()));
  }
}
