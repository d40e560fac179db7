package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.List;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.model.Leaf;
import omp.agent.scan.Construct;
import omp.agent.sharing.Plan;
import omp.agent.sharing.Sharing;
import omp.agent.sharing.Sharing.Kind;
import omp.internal.team.SiteFlags;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;

/**
 * A body as a method of its own: {@code static void omp$name$n(member, long[] words, Object[]
 * refs)}. The body is emitted first, and captures what it turns out to need. Then the prologue is
 * put before it, and the caller fills the two arrays.
 *
 * <p>After a hot swap, a caller that is still running calls the new body. So both hold a hash of
 * what passes between them, and the body refuses a site that has another.
 */
final class Outline {
  /** One element of the arrays. */
  private static final class Capture {
    /** Where the caller has the value; a lazy cell stands for its holder if {@code promotes}. */
    final Storage source;

    /** That of the user's variable; empty for any other value. */
    final String name;

    final Type type;
    final int index;

    /** Where the prologue puts it; null if the element is itself the cell of a shared local. */
    @Nullable Local target;

    boolean promotes;

    Capture(String name, Storage source, Type type, int index) {
      this.name = name;
      this.source = source;
      this.type = type;
      this.index = index;
    }
  }

  private static final int PARAMETERS = 3;
  private static final Local WORDS = new Local(1, Bits.WORDS);
  private static final Local REFS = new Local(2, Bits.REFS);

  final Plan plan;

  /** The root scope of the new method. */
  final Scope scope;

  int words;
  int refs;

  private final Scope caller;
  private boolean bySlice;
  private final List<Capture> captures = new ArrayList<>();
  private final List<Local> blanks = new ArrayList<>();

  Outline(Scope caller, Plan plan) {
    this.caller = caller;
    this.plan = plan;
    Type member = Link.SITES.result("member");
    MethodNode method =
        new MethodNode(
            Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
            caller.rewriting.nextName(),
            Type.getMethodDescriptor(Type.VOID_TYPE, member, Bits.WORDS, Bits.REFS),
            null,
            null);
    scope = new Scope(caller.rewriting, new Code(caller.flow, method, PARAMETERS), this);
    scope.bind(Scope.MEMBER, new Local(0, member));
    scope.atMarker();
  }

  /** Says that the body runs one slice in each call. */
  void runsBySlice() {
    bySlice = true;
  }

  /** The bits of the site's flags that say how to call the finished body. */
  int convention() {
    StringBuilder layout = new StringBuilder();
    for (Capture capture : captures) {
      layout.append(stable(capture.name)).append(capture.target == null ? '&' : ' ');
      layout.append(capture.type);
    }
    for (Sharing result : plan.results()) {
      layout.append(stable(result.name)).append('=').append(result.type);
      layout.append(result.reduction == null ? "" : result.reduction.operator);
    }
    int hash = layout.toString().hashCode() * 0x9E3779B9;
    return (hash & SiteFlags.LAYOUT) | (bySlice ? SiteFlags.BY_SLICE : 0);
  }

  /** A local with no name goes by its slot, which another agent may shift at any time. */
  private static String stable(String name) {
    return name.startsWith(MethodFlow.UNNAMED) ? "" : name;
  }

  Handle handle() {
    MethodNode method = scope.code.method;
    return new Handle(
        Opcodes.H_INVOKESTATIC,
        scope.flow.owner.name,
        method.name,
        method.desc,
        (scope.flow.owner.access & Opcodes.ACC_INTERFACE) != 0);
  }

  /** Arranges for the new method to have what the key names; null if it needs nothing. */
  @Nullable Storage capture(Object key) {
    if (!(key instanceof Variable variable)) {
      Local value = caller.value(key);
      return pass("", value, value.type, scope.code.permanent(value.type));
    } else if (!plan.isOuter(variable)) {
      return null;
    }
    Construct construct = plan.construct;
    Sharing sharing = plan.variables.get(variable);
    boolean merges =
        sharing != null
            && sharing.kind == Kind.REDUCTION
            && construct.is(Leaf.TASK)
            && !sharing.reducesInPlace();
    boolean isShared = sharing == null || sharing.kind == Kind.SHARED || merges;
    if (!variable.isLocal() && isShared && caller.find(variable) == null) {
      return null;
    }
    Storage source = VariableAccess.at(caller.storage(variable), construct.anchor);
    Type type = sharing != null ? sharing.type : construct.typeOf(variable);
    if (sharing != null && isShared && !sharing.stable) {
      Storage cell = share(source, sharing);
      if (cell != null) {
        return cell;
      }
    }
    Local target = variable.isLocal() ? scope.home(variable) : scope.code.permanent(type);
    if (scope.flow.isAssigned(variable, construct.anchor)) {
      return pass(construct.nameOf(variable), source, type, target);
    }
    blanks.add(target);
    return target;
  }

  /** A cell for a variable that may change while the body runs; null if it cannot change. */
  private @Nullable Storage share(Storage source, Sharing sharing) {
    Type type = sharing.type;
    Type carrier = Bits.carrier(type);
    if (source instanceof Cell cell) {
      return new Cell(
          pass(sharing.name, cell.holder, carrier, scope.code.permanent(carrier)),
          cell.index,
          type,
          cell.contended);
    } else if (source instanceof LazyCell) {
      Local holder = pass(sharing.name, source, carrier, scope.code.permanent(carrier));
      captures.get(captures.size() - 1).promotes = true;
      return new Cell(holder, 0, type, true);
    } else if (!sharing.written) {
      return null;
    } else if (plan.construct.makesTasks()) {
      throw new IllegalStateException("a task writes '" + sharing.name + "', which has no cell");
    }
    return new Cell(
        Insns.isReference(type) ? REFS : WORDS,
        add(sharing.name, source, type).index,
        type,
        !sharing.oneWriter);
  }

  private Capture add(String name, Storage source, Type type) {
    Capture capture = new Capture(name, source, type, Insns.isReference(type) ? refs++ : words++);
    captures.add(capture);
    return capture;
  }

  private Local pass(String name, Storage source, Type type, Local target) {
    add(name, source, type).target = target;
    return target;
  }

  /** Ends the body, and adds the method to the class. */
  void finish() {
    Code code = scope.code;
    code.op(Opcodes.RETURN);
    InsnList body = code.detach();
    scope.atMarker();
    code.call(Link.SITES, "expect", scope.member(), Constant.of(convention()));
    for (Capture capture : captures) {
      if (capture.target != null) {
        capture.target.set(code, element(capture, WORDS, REFS));
      }
    }
    for (Local blank : blanks) {
      code.pushZero(blank.type);
      blank.store(code);
    }
    code.method.instructions.add(body);
    scope.rewriting.outlined.add(Finisher.finish(code));
  }

  private static Cell element(Capture capture, Local words, Local refs) {
    return new Cell(
        Insns.isReference(capture.type) ? refs : words, capture.index, capture.type, false);
  }

  /**
   * In the caller: fills the arrays. Those of a team are reused, and are written only to change.
   */
  void fill(Local words, Local refs, boolean reused) {
    Code code = caller.code;
    for (Capture capture : captures) {
      Storage source =
          capture.promotes ? ((LazyCell) capture.source).promote(code).holder : capture.source;
      boolean isReference = Insns.isReference(capture.type);
      (isReference ? refs : words).load(code);
      code.push(capture.index);
      source.load(code);
      Bits.pack(code, capture.type);
      if (reused && !isReference) {
        code.call(Link.REGIONS, "put");
      } else {
        code.op(isReference ? Opcodes.AASTORE : Opcodes.LASTORE);
      }
    }
  }

  /** In the caller: gives the shared locals the values that the body left in their cells. */
  void copyBack(Local words, Local refs) {
    for (Capture capture : captures) {
      if (capture.target == null) {
        element(capture, words, refs).load(caller.code);
        capture.source.store(caller.code);
      }
    }
  }
}
