package omp.agent.rewrite;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.sharing.Plan;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LabelNode;

/**
 * Says where each variable is kept at one point of the generated code. Keys are the user's
 * variables, and any other object that names a value computed earlier. At the root of an outlined
 * method, a key that is not bound yet is captured from the caller.
 */
final class Scope {
  /** The key of the thread's implicit task. */
  static final Object MEMBER = new Object();

  final Rewriting rewriting;
  final Code code;
  final MethodFlow flow;

  /** The innermost construct; null in the method's own code. */
  final @Nullable Plan plan;

  /** Whether updates here need no implicit atomicity: no other thread runs this code now. */
  boolean exclusive;

  private final @Nullable Scope parent;
  private final @Nullable Outline outline;
  private final Map<Object, Storage> bindings = new HashMap<>();

  /** The root scope of a method. */
  Scope(Rewriting rewriting, Code code, @Nullable Outline outline) {
    this.rewriting = rewriting;
    this.code = code;
    this.outline = outline;
    flow = code.flow;
    plan = outline == null ? null : outline.plan;
    parent = null;
  }

  private Scope(Scope parent, @Nullable Plan plan) {
    this.parent = parent;
    this.plan = plan;
    rewriting = parent.rewriting;
    code = parent.code;
    flow = parent.flow;
    exclusive = parent.exclusive;
    outline = null;
  }

  Scope child() {
    return new Scope(this, plan);
  }

  Scope child(Plan inner) {
    return new Scope(this, inner);
  }

  void bind(Object key, Storage storage) {
    bindings.put(key, storage);
  }

  /** Wraps the variables that tasks share. Their present storage must be in place. */
  void bindEscapes(Map<Variable, BitSet> escapes) {
    for (Map.Entry<Variable, BitSet> escape : escapes.entrySet()) {
      Storage present = storage(escape.getKey());
      bind(
          escape.getKey(),
          new LazyCell(
              code, present instanceof LazyCell lazy ? lazy.local : present, escape.getValue()));
    }
  }

  /** The binding of a key, if it has one so far. */
  @Nullable Storage peek(Object key) {
    Storage storage = bindings.get(key);
    return storage != null || parent == null ? storage : parent.peek(key);
  }

  /** The binding of a key; null for a variable that stays where the compiler put it. */
  @Nullable Storage find(Object key) {
    Storage storage = bindings.get(key);
    if (storage == null && parent != null) {
      return parent.find(key);
    } else if (storage == null && outline != null) {
      storage = outline.capture(key);
      if (storage != null) {
        bind(key, storage);
      }
    }
    return storage;
  }

  /** A value that was bound earlier, in this method or in a caller. */
  Local value(Object key) {
    return (Local) Objects.requireNonNull(find(key));
  }

  Storage storage(Variable variable) {
    Storage storage = find(variable);
    FieldInsnNode field = variable.field;
    if (storage != null) {
      return storage;
    } else if (field == null) {
      return home(variable);
    }
    ClassNode owner =
        rewriting.classes.isThreadPrivate(field) ? rewriting.classes.ownerOf(field) : null;
    return owner != null
        ? new ThreadPrivateField(this, owner.name, field)
        : new FieldStorage(field, variable.base == null ? null : storage(variable.base));
  }

  /** The slot that corresponds to the one the compiler chose. */
  Local home(Variable local) {
    return new Local(local.slot + code.offset, local.type);
  }

  /** Makes {@link #member} available from here on, in this scope. */
  Scope withMember() {
    if (peek(MEMBER) == null) {
      bind(MEMBER, code.keepCall(Link.SITES, "member"));
    }
    return this;
  }

  Local member() {
    return value(MEMBER);
  }

  /** Pushes the member, looking it up if it is not at hand. */
  void loadMember() {
    Storage member = peek(MEMBER);
    if (member == null) {
      code.call(Link.SITES, "member");
    } else {
      member.load(code);
    }
  }

  /** A label at which variables from outside the construct have their declared types. */
  LabelNode label() {
    LabelNode label = new LabelNode();
    if (plan != null) {
      code.declaredAt.put(label, plan.construct.declared);
    }
    return label;
  }

  /** Attributes what is added next to the construct's marker. */
  void atMarker() {
    code.at(Objects.requireNonNull(plan).construct.marker, this);
  }
}
