package omp.agent.rewrite;

import java.util.List;
import java.util.Objects;
import omp.agent.flow.Insns;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import omp.agent.model.Leaf;
import omp.agent.scan.ClauseCall;
import omp.agent.sharing.Plan;
import omp.agent.sharing.Reduction;
import omp.agent.sharing.Sharing;
import omp.agent.sharing.Sharing.Copy;
import omp.agent.sharing.Sharing.Kind;
import omp.internal.reduce.Operators;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** One thread's private copies of a construct's variables: making them, and handing them in. */
final class Privates {
  /** The scope in which the variables are the copies. */
  final Scope scope;

  private final Scope outer;
  private final Plan plan;
  private final Code code;

  /** Orders assignments to lastprivate variables: the first iteration of the current slice. */
  private Storage now = Constant.ofLong(0);

  Privates(Scope outer, Plan plan) {
    this.outer = outer;
    this.plan = plan;
    scope = outer.child(plan);
    code = outer.code;
  }

  /** Evaluates, once for the construct, what its reductions and linear variables start from. */
  static void prepare(Scope scope, Plan plan) {
    Code code = scope.code;
    for (Sharing sharing : plan.variables.values()) {
      Reduction reduction = sharing.reduction;
      ClauseCall declared = reduction == null ? null : reduction.declared;
      if (declared != null) {
        String factory = declared.method.equals("reduction") ? "declared" : "declaredFrom";
        scope.bind(
            sharing,
            code.keepCall(
                Link.REDUCTIONS,
                factory,
                scope.value(declared.arguments.get(0)),
                scope.value(declared.arguments.get(1))));
      } else if (reduction != null && !sharing.reducesBits()) {
        scope.bind(
            sharing,
            code.keepCall(Link.REDUCTIONS, "builtIn", Constant.of(reduction.operator.ordinal())));
      } else if (sharing.kind == Kind.LINEAR) {
        scope.storage(sharing.variable).load(code);
        Bits.pack(code, sharing.type);
        scope.bind(sharing, code.keep(Type.LONG_TYPE));
      }
    }
  }

  /** The runtime's number for a reduction on bits. */
  static int operator(Sharing sharing) {
    return Operators.code(
        Objects.requireNonNull(sharing.reduction).operator, sharing.type.getDescriptor().charAt(0));
  }

  /** Makes every copy, for a thread that will hand in results. */
  Privates makeAll() {
    makeUnreturned();
    makeReturned();
    scope.bindEscapes(plan.escapes);
    return this;
  }

  /** Makes the copies that never go back to the outer variable, and those that cache a cell. */
  Privates makeUnreturned() {
    for (Sharing sharing : plan.variables.values()) {
      boolean caches = sharing.stable && outer.find(sharing.variable) instanceof Cell;
      boolean unchanging = !sharing.written && sharing.copy == Copy.SAME_OBJECT;
      if (caches
          || (sharing.kind == Kind.PRIVATE
              && !sharing.keepsLast
              && !(unchanging && outer.storage(sharing.variable) instanceof Local))) {
        scope.bind(sharing.variable, copyOf(sharing, caches || sharing.startsWithOuter));
      }
    }
    return this;
  }

  /** Makes the copies that are results. */
  Privates makeReturned() {
    List<Sharing> results = plan.results();
    if (!results.isEmpty() && isSliced()) {
      now = code.keepLong(0);
    }
    for (Sharing sharing : results) {
      Local copy =
          copyOf(sharing, sharing.inscan || (sharing.keepsLast && sharing.startsWithOuter));
      boolean stamped = sharing.kind == Kind.PRIVATE && sharing.written;
      scope.bind(sharing.variable, stamped ? new Stamped(code, copy, now) : copy);
    }
    return this;
  }

  private boolean isSliced() {
    return plan.construct.isLoop() || plan.construct.is(Leaf.SECTIONS);
  }

  private Local copyOf(Sharing sharing, boolean startsWithOuter) {
    Variable variable = sharing.variable;
    if (startsWithOuter) {
      outer.storage(variable).loadAs(code, sharing.type);
      if (sharing.copy != Copy.SAME_OBJECT) {
        code.call(Link.COPIES, sharing.copy == Copy.COPY ? "copy" : "copyIfPossible");
        code.cast(sharing.type);
      }
    } else {
      code.pushZero(sharing.type);
    }
    // A local with no value yet has no known type; in its own slot, the original frames type it.
    Local copy =
        scope.flow.isAssigned(variable, plan.construct.anchor)
            ? code.temporary(sharing.type)
            : scope.home(variable);
    copy.store(code);
    return copy;
  }

  /** Notes that the slice starting at this iteration comes next. */
  void beginSlice(Storage from) {
    if (now instanceof Local stamp) {
      stamp.set(code, from);
    }
  }

  /** Starts the results afresh. */
  void beginRun() {
    resumeRun(null);
  }

  /** Starts the results, with the reductions that the run has so far deposited there, if any. */
  void resumeRun(@Nullable Local results) {
    beginSlice(Constant.ofLong(-1));
    int index = 0;
    for (Sharing sharing : plan.results()) {
      Storage copy = scope.storage(sharing.variable);
      if (unwrapped(copy) instanceof Stamped stamped) {
        stamped.stamp.set(code, Constant.ofLong(-1));
      } else if (sharing.kind == Kind.REDUCTION && !sharing.inscan) {
        if (results == null) {
          pushIdentity(sharing);
        } else {
          withdraw(results, index, sharing);
        }
        copy.store(code);
      }
      index++;
    }
  }

  private static Storage unwrapped(Storage storage) {
    return storage instanceof LazyCell lazy ? lazy.local : storage;
  }

  void pushIdentity(Sharing sharing) {
    if (sharing.reducesBits()) {
      code.pushLong(Operators.identity(operator(sharing)));
      Bits.unpack(code, sharing.type);
    } else {
      callWithReducerAndOuter(sharing, "identity");
    }
  }

  private void withdraw(Local results, int index, Sharing sharing) {
    results.load(code);
    code.push(index);
    if (sharing.reducesBits()) {
      code.pushLong(Operators.identity(operator(sharing)));
      code.call(Link.REDUCTIONS, "withdraw");
      Bits.unpack(code, sharing.type);
    } else {
      callWithReducerAndOuter(sharing, "withdrawRef");
    }
  }

  private void callWithReducerAndOuter(Sharing sharing, String method) {
    scope.value(sharing).load(code);
    outer.storage(sharing.variable).load(code);
    Bits.box(code, sharing.type);
    code.call(Link.REDUCTIONS, method);
    Bits.unbox(code, sharing.type);
  }

  /** Waits for the tasks that may still update the copies. */
  void drain() {
    boolean shares = plan.construct.clauses.has(ClauseKind.TASK_REDUCTION);
    for (Sharing sharing : plan.results()) {
      shares |=
          plan.escapes.containsKey(sharing.variable)
              || (sharing.kind == Kind.REDUCTION
                  && Insns.isReference(sharing.type)
                  && plan.construct.contains(Leaf.TASK));
    }
    if (shares) {
      code.call(Link.TASKS, "drain", scope.member());
    }
  }

  /** Hands the copies to the runtime. */
  void deposit(Local results) {
    drain();
    int index = 0;
    for (Sharing sharing : plan.results()) {
      Storage copy = scope.storage(sharing.variable);
      results.load(code);
      code.push(index++);
      if (sharing.keepsLast || sharing.inscan) {
        (unwrapped(copy) instanceof Stamped stamped ? stamped.stamp : now).load(code);
        copy.load(code);
        Bits.pack(code, sharing.type);
        code.call(Link.REDUCTIONS, Bits.named("depositLast", sharing.type));
      } else if (sharing.reducesBits()) {
        code.push(operator(sharing));
        copy.load(code);
        Bits.pack(code, sharing.type);
        code.call(Link.REDUCTIONS, "deposit");
      } else {
        scope.value(sharing).load(code);
        copy.load(code);
        Bits.box(code, sharing.type);
        code.call(Link.REDUCTIONS, "depositRef");
      }
    }
  }
}
