package omp.agent.sharing;

import java.util.BitSet;
import java.util.List;
import omp.agent.flow.Comparison;
import omp.agent.flow.Comparison.Relation;
import omp.agent.flow.Expressions;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.model.ClauseKind;
import omp.agent.scan.Classes;
import omp.agent.scan.Construct;
import omp.agent.scan.Level;
import omp.agent.scan.Refused;
import omp.agent.sharing.Sharing.Kind;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Checks a parallel loop's unguarded stores to fields and array elements. What provably races is
 * refused. An update at a place that the data chooses, as in a histogram, is made atomic.
 */
final class HeapRaces {
  private final Plan plan;
  private final Construct loop;
  private final MethodFlow flow;
  private final Classes classes;
  private final Level level;
  private final Subscripts indexes;

  private HeapRaces(Plan plan, Classes classes, int position) {
    this.plan = plan;
    this.classes = classes;
    loop = plan.construct;
    flow = plan.flow;
    level = loop.levels.get(position);
    indexes = new Subscripts(plan, position);
  }

  static void check(Plan plan, Classes classes) {
    if (plan.construct.clauses.doacross > 0 || plan.oneThread) {
      return;
    }
    BitSet code = (BitSet) plan.construct.body.clone();
    code.andNot(plan.guarded);
    code.andNot(plan.flow.probes);
    code.andNot(plan.mentions);
    for (Construct inner : plan.construct.descendants()) {
      if (inner.clauses.has(ClauseKind.DEPEND)) {
        code.andNot(inner.body);
      }
    }
    for (int position = 0; position < plan.construct.levels.size(); position++) {
      HeapRaces races = new HeapRaces(plan, classes, position);
      for (int i = code.nextSetBit(0); i >= 0; i = code.nextSetBit(i + 1)) {
        if (Insns.storesHeap(plan.flow.insn(i))) {
          races.checkStore(i);
        } else if (Insns.calls(plan.flow.insn(i))) {
          races.checkCall(i);
        }
      }
    }
  }

  /** The address, unless a clause takes responsibility for it or gives each thread its own. */
  private @Nullable Address checkedAddress(int access) {
    Address address = Address.of(plan, indexes, access);
    for (Variable variable : address == null ? List.<Variable>of() : address.variables) {
      if (isExempt(variable, access)) {
        return null;
      }
    }
    return address;
  }

  private boolean isExempt(Variable variable, int access) {
    for (Construct inner = loop.innermostAt(access);
        inner != loop && inner != null;
        inner = inner.parent) {
      if (inner.clauses.names(ClauseKind.PRIVATE, variable)
          || inner.clauses.names(ClauseKind.FIRSTPRIVATE, variable)
          || (inner.isOutlined() && inner.clauses.names(ClauseKind.REDUCTION, variable))) {
        return true;
      }
    }
    Sharing own = plan.variables.get(variable);
    Sharing around = plan.enclosingSharing(variable);
    boolean privateAround =
        !loop.isOutlined() && around != null && around.named && around.kind != Kind.SHARED;
    boolean threadPrivate = variable.field != null && classes.isThreadPrivate(variable.field);
    return (own != null && own.named)
        || privateAround
        || threadPrivate
        || plan.isDeclaredShared(variable);
  }

  private void checkStore(int store) {
    Address address = checkedAddress(store);
    if (address == null) {
      return;
    }
    boolean ownPlace = false;
    boolean overlaps = false;
    for (Polynomial subscript : address.subscripts) {
      Long stride = subscript.coefficientOf(Subscripts.COUNTER).asConstant();
      // In out[i + j], neighbouring iterations sweep over the same elements.
      boolean slides =
          stride != null
              && level.step != null
              && Math.abs(stride * level.step) == 1
              && subscript.mentions(Subscripts.SWEEP);
      overlaps |= slides;
      ownPlace |= subscript.mentions(Subscripts.COUNTER) && !slides;
    }
    if (ownPlace) {
      checkDependences(store, address);
    } else if (address.mentions(Subscripts.OPAQUE)) {
      return;
    } else if (overlaps || address.mentions(Subscripts.DATA)) {
      checkScatter(store, address);
    } else {
      checkCommonPlace(store, address);
    }
  }

  private void checkDependences(int store, Address written) {
    if (level.iterates()) {
      return;
    }
    Distances distances = new Distances(flow, level, indexes);
    for (int i = loop.body.nextSetBit(0); i >= 0; i = loop.body.nextSetBit(i + 1)) {
      boolean accesses =
          (Insns.loadsHeap(flow.insn(i)) || Insns.storesHeap(flow.insn(i)))
              && !plan.mentions.get(i);
      Address other = accesses && i != store ? Address.of(plan, indexes, i) : null;
      if (other == null || !other.shape.equals(written.shape)) {
        continue;
      }
      boolean sameValue =
          Insns.storesHeap(flow.insn(i))
              && LoopInference.isConstant(flow, flow.stored(i))
              && Expressions.same(flow, flow.stored(i), flow.stored(store));
      boolean meet =
          !sameValue
              && distances.meet(written, other)
              && !picksIterations(store)
              && !picksIterations(i);
      if (meet
          || (distances.firstWrites(written, other)
              && isUnconditional(store)
              && isUnconditional(i))) {
        throw new Refused(
            store,
            "one iteration of "
                + loop.quoted()
                + " writes an element of '"
                + written.name
                + "' that another iteration uses",
            "write the results to a second array, or use 'scan' or 'ordered doacross'; shared("
                + written.name
                + ") lifts this check");
      }
    }
  }

  private void checkScatter(int store, Address address) {
    Update update = Update.ending(flow, store);
    if (update == null) {
      return;
    } else if (mustCollide(store) && address.subscripts.size() == 1) {
      throw sameLocation(
          store,
          address,
          "iterations of "
              + loop.quoted()
              + " update the same elements of '"
              + address.name
              + "' with no guard");
    } else if (commutes(update)) {
      plan.scatters.set(store);
    } else if (flow.depth(store + 1) > flow.depth(update.code.nextSetBit(0))) {
      throw sameLocation(
          store,
          address,
          "iterations may update the same element of '" + address.name + "' and use its value");
    }
  }

  /**
   * Whether every iteration stores at some {@code e % m}, and there are more than m of them. An
   * orphaned loop may have been given an array for each thread.
   */
  private boolean mustCollide(int store) {
    int index = flow.operand(store, 1);
    Long modulus =
        Insns.storesElement(flow.insn(store)) && flow.opcode(index) == Opcodes.IREM
            ? indexes.of(flow.operand(index, 1)).asConstant()
            : null;
    return modulus != null
        && !level.iterates()
        && (loop.forks() || loop.parent != null)
        && isUnconditional(store)
        && new Distances(flow, level, indexes).hasMoreTripsThan(modulus);
  }

  private boolean commutes(Update update) {
    int load = update.loads.nextSetBit(0);
    Accumulation chain = OperatorChain.from(flow, load, flow.result(load).asType());
    return chain != null
        && chain.accesses.get(update.store)
        && update.loads.cardinality() == 1
        && !Reduction.isString(chain.type);
  }

  /** A store whose place does not depend on the iteration. */
  private void checkCommonPlace(int store, Address address) {
    boolean sweeps = address.mentions(Subscripts.SWEEP);
    Update update = Update.ending(flow, store);
    String place =
        Insns.storesField(flow.insn(store))
            ? "the field '"
            : sweeps ? "the same elements of '" : "the same element of '";
    if (runsOnce(store) || (update == null && isSameEverywhere(flow.stored(store)))) {
      return;
    } else if (isUnconditional(store) || (!sweeps && (update != null || isRead(address)))) {
      throw sameLocation(
          store,
          address,
          "iterations of " + loop.quoted() + " write " + place + address.name + "' with no guard");
    } else if (update != null && commutes(update)) {
      plan.scatters.set(store);
    }
  }

  private boolean isSameEverywhere(int value) {
    return LoopInference.isConstant(flow, value)
        || (Insns.loadsLocal(flow.insn(value)) && Subscripts.isFixed(indexes.of(value)));
  }

  private Refused sameLocation(int at, Address address, String reason) {
    String name = address.name;
    return new Refused(
        at,
        reason,
        "write reduction(op:"
            + name
            + ") if it accumulates, private("
            + name
            + ") if it is scratch space, or guard it with 'atomic' or 'critical'; shared("
            + name
            + ") lifts this check");
  }

  private boolean isRead(Address address) {
    for (int i = loop.body.nextSetBit(0); i >= 0; i = loop.body.nextSetBit(i + 1)) {
      Address other = Insns.loadsHeap(flow.insn(i)) ? Address.of(plan, indexes, i) : null;
      boolean same = other != null && other.shape.equals(address.shape);
      for (int d = 0; other != null && same && d < address.subscripts.size(); d++) {
        same = address.subscripts.get(d).plus(other.subscripts.get(d), -1).size() == 0;
      }
      if (same) {
        return true;
      }
    }
    return false;
  }

  private void checkCall(int call) {
    Variable field = UnsafeCalls.updatedField(flow, call);
    if ((field == null && !UnsafeCalls.changesCollection(flow, classes, call)) || runsOnce(call)) {
      return;
    }
    Address receiver = checkedAddress(flow.operand(call, 0));
    boolean common =
        receiver != null
            && !receiver.mentions(Subscripts.COUNTER)
            && !receiver.mentions(Subscripts.OPAQUE);
    if (field != null && (common || field.base == null) && !isExempt(field, call)) {
      String name = flow.nameOf(field, call);
      throw new Refused(
          call,
          "iterations of "
              + loop.quoted()
              + " call a method that updates the field '"
              + name
              + "' with no guard",
          "guard the update with 'atomic' or 'critical', or return the value and reduce it; shared("
              + name
              + ") lifts this check");
    } else if (field == null && receiver != null && common) {
      String name = receiver.name;
      throw new Refused(
          call,
          "iterations of "
              + loop.quoted()
              + " change '"
              + name
              + "', which is not thread-safe, with no guard",
          "guard the call with 'critical' or 'ordered', use a concurrent collection, or write private("
              + name
              + "); shared("
              + name
              + ") lifts this check");
    }
  }

  private boolean isUnconditional(int index) {
    return Conditions.of(flow, loop.body, index).isEmpty();
  }

  /** Whether it runs only where the counter, or the thread's number, equals a fixed value. */
  private boolean runsOnce(int index) {
    for (Conditions.Branch branch : Conditions.of(flow, loop.body, index)) {
      Comparison test = Comparison.along(flow, branch.jump, branch.taken);
      if (test != null && test.relation == Relation.EQ) {
        Polynomial gap = indexes.of(test.left).plus(indexes.of(test.right), -1);
        if (!gap.mentions(Subscripts.DATA)
            && (gap.mentions(Subscripts.COUNTER) || gap.mentions(Subscripts.OPAQUE))
            && !gap.mentions(Subscripts.SWEEP)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a test such as {@code (i + j) % 2 == colour} lets only some iterations get here. */
  private boolean picksIterations(int index) {
    for (Conditions.Branch branch : Conditions.of(flow, loop.body, index)) {
      BitSet test = Expressions.tree(flow, branch.jump);
      for (int i = test.nextSetBit(0); i >= 0; i = test.nextSetBit(i + 1)) {
        int opcode = flow.opcode(i);
        boolean modular =
            opcode == Opcodes.IREM
                || opcode == Opcodes.LREM
                || (opcode >= Opcodes.IAND && opcode <= Opcodes.LXOR);
        // A local from inside the loop may hold the outcome of such a test.
        if (modular
            || (opcode == Opcodes.ILOAD
                && flow.definition(i) >= 0
                && !indexes.of(i).mentions(Subscripts.COUNTER)
                && !Subscripts.isFixed(indexes.of(i)))) {
          return true;
        }
      }
    }
    return false;
  }
}
