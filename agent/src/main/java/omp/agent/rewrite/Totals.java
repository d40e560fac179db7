package omp.agent.rewrite;

import java.util.List;
import java.util.Objects;
import omp.agent.flow.Variable;
import omp.agent.model.Leaf;
import omp.agent.sharing.Plan;
import omp.agent.sharing.Sharing;
import omp.internal.reduce.Operators;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LabelNode;

/**
 * Merges the results of a construct into the outer variables. Other threads may be merging into the
 * same ones, so a cell is updated atomically, and anything else that they can reach under a lock.
 */
final class Totals {
  private final Scope scope;
  private final Code code;
  private final Plan plan;

  /** The runtime's folded results; null where the results are one task's own copies. */
  private final @Nullable Local totals;

  private final @Nullable Scope copies;

  private Totals(Scope scope, Plan plan, @Nullable Local totals, @Nullable Scope copies) {
    this.scope = scope;
    this.plan = plan;
    this.totals = totals;
    this.copies = copies;
    code = scope.code;
  }

  /** Merges what the threads deposited. */
  static void apply(Scope outer, Plan plan, Local totals, Local site) {
    new Totals(outer, plan, totals, null).mergeAll(site);
  }

  /** Merges the copies of a task that takes part in a reduction. */
  static void absorb(Scope outer, Plan plan, Scope copies, Local site) {
    new Totals(outer, plan, null, copies).mergeAll(site);
  }

  private void mergeAll(Local site) {
    List<Sharing> results = plan.results();
    boolean alone =
        plan.construct.forks() && plan.parent == null && !plan.construct.is(Leaf.DISTRIBUTE);
    boolean locks = false;
    for (Sharing sharing : results) {
      locks |=
          !alone
              && sharing.reduction != null
              && (!sharing.reducesBits()
                  || scope.storage(sharing.variable) instanceof FieldStorage);
    }
    if (!locks) {
      mergeEach(results);
      return;
    }
    Local lock = code.keepCall(Link.REDUCTIONS, "absorbLock");
    code.call(Link.REGIONS, "enter", lock, scope.member(), site);
    Bracket bracket = new Bracket(scope);
    mergeEach(results);
    bracket.beginFailure();
    code.call(Link.REGIONS, "exit", lock, scope.member(), site);
    bracket.rethrow();
    code.call(Link.REGIONS, "exit", lock, scope.member(), site);
  }

  private void mergeEach(List<Sharing> results) {
    for (int index = 0; index < results.size(); index++) {
      Sharing sharing = results.get(index);
      Storage target = scope.storage(sharing.variable);
      if (totals != null && (sharing.keepsLast || sharing.inscan)) {
        keepLast(totals, index, sharing, target);
      } else if (sharing.reducesBits()) {
        mergeBits(index, sharing, target);
      } else {
        mergeObject(index, sharing, target);
      }
    }
  }

  private void keepLast(Local folded, int index, Sharing sharing, Storage target) {
    LabelNode unassigned = scope.label();
    code.call(Link.REDUCTIONS, "assigned", folded, Constant.of(index));
    code.jump(Opcodes.IFEQ, unassigned);
    folded.load(code);
    code.push(index);
    code.pushZero(sharing.type);
    Bits.pack(code, sharing.type);
    code.call(Link.REDUCTIONS, Bits.named("total", sharing.type));
    Bits.unpack(code, sharing.type);
    store(sharing, target);
    code.place(unassigned);
  }

  private void mergeBits(int index, Sharing sharing, Storage target) {
    int operator = Privates.operator(sharing);
    Storage place = VariableAccess.at(target, plan.construct.anchor);
    place = place instanceof LazyCell lazy ? lazy.promote(code) : place;
    if (place instanceof Cell cell) {
      code.push(operator);
      cell.holder.load(code);
      code.push(cell.index);
      pushMerged(index, sharing, Constant.ofLong(Operators.identity(operator)));
      code.call(Link.REDUCTIONS, "absorb");
    } else {
      target.load(code);
      Bits.pack(code, sharing.type);
      pushMerged(index, sharing, code.keep(Type.LONG_TYPE));
      Bits.unpack(code, sharing.type);
      target.store(code);
    }
  }

  private void pushMerged(int index, Sharing sharing, Storage outerBits) {
    if (totals != null) {
      code.call(Link.REDUCTIONS, "total", totals, Constant.of(index), outerBits);
    } else {
      code.push(Privates.operator(sharing));
      outerBits.load(code);
      loadCopy(sharing);
      Bits.pack(code, sharing.type);
      code.call(Link.REDUCTIONS, "combine");
    }
  }

  private void loadCopy(Sharing sharing) {
    Objects.requireNonNull(copies).storage(sharing.variable).load(code);
  }

  private void mergeObject(int index, Sharing sharing, Storage target) {
    if (totals != null) {
      totals.load(code);
      code.push(index);
    } else {
      scope.value(sharing).load(code);
    }
    target.load(code);
    Bits.box(code, sharing.type);
    if (totals == null) {
      loadCopy(sharing);
      Bits.box(code, sharing.type);
    }
    code.call(Link.REDUCTIONS, totals != null ? "totalRef" : "combineRef");
    Bits.unbox(code, sharing.type);
    store(sharing, target);
  }

  private void store(Sharing sharing, Storage target) {
    Variable variable = sharing.variable;
    boolean isFinal =
        target instanceof FieldStorage
            && variable.field != null
            && scope.rewriting.classes.isFinal(variable.field);
    if (sharing.reducesInPlace() || isFinal) {
      code.pop(sharing.type);
    } else {
      target.store(code);
    }
  }
}
