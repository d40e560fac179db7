package omp.agent.sharing;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
  private final Filters filters;

  private HeapRaces(Plan plan, Classes classes, int position) {
    this.plan = plan;
    this.classes = classes;
    loop = plan.construct;
    flow = plan.flow;
    level = loop.levels.get(position);
    indexes = new Subscripts(plan, position);
    filters = new Filters(plan, indexes);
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
          races.checkBulkStore(i);
        }
      }
      races.joinScatters(code);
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
      boolean slides = slides(subscript);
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

  /**
   * Whether neighbouring iterations may sweep over the same elements, as in {@code out[i + j]}. In
   * {@code flat[j * n + i]} with {@code i < n}, each has a column to itself.
   */
  private boolean slides(Polynomial subscript) {
    Long stride = subscript.coefficientOf(Subscripts.COUNTER).asConstant();
    if (stride == null
        || level.step == null
        || Math.abs(stride * level.step) != 1
        || !subscript.mentions(Subscripts.SWEEP)) {
      return false;
    }
    boolean inColumn = false;
    for (String sweep : subscript.symbols(Subscripts.SWEEP)) {
      Polynomial pitch = subscript.coefficientOf(sweep);
      boolean fits = !level.iterates() && new Distances(flow, level, indexes).fitsRowOf(pitch);
      if (!fits && pitch.asConstant() != null) {
        return true;
      }
      inColumn |= fits;
    }
    return !inColumn;
  }

  /** In {@code f[i] += x; f[other] -= x}, an iteration's own element is another's other one. */
  private void joinScatters(BitSet code) {
    Set<String> scattered = new HashSet<>();
    for (int i = plan.scatters.nextSetBit(0); i >= 0; i = plan.scatters.nextSetBit(i + 1)) {
      Address address = checkedAddress(i);
      if (address != null) {
        scattered.add(address.shape);
      }
    }
    for (int i = code.nextSetBit(0); i >= 0 && !scattered.isEmpty(); i = code.nextSetBit(i + 1)) {
      Address address = Insns.storesHeap(flow.insn(i)) ? checkedAddress(i) : null;
      Update update =
          address != null && scattered.contains(address.shape) ? Update.ending(flow, i) : null;
      if (update != null && commutes(update)) {
        plan.scatters.set(i);
      }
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
              && !filters.picksIterations(store)
              && !filters.picksIterations(i);
      if (meet
          || (distances.firstWrites(written, other)
              && filters.isUnconditional(store)
              && filters.isUnconditional(i))) {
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
    } else if (commutes(update) && !countsAndIsRead(store)) {
      plan.scatters.set(store);
    } else if (commutes(update) || flow.depth(store + 1) > flow.depth(update.code.nextSetBit(0))) {
      throw sameLocation(
          store,
          address,
          "iterations may update the same element of '" + address.name + "' and use its value");
    }
  }

  /** Whether it is the second half of {@code out[next[key]] = x; next[key]++}, or the like. */
  private boolean countsAndIsRead(int store) {
    Update whole = Update.in(flow, loop.body, store);
    if (whole == null || Expressions.integer(flow, flow.operand(flow.stored(store), 1)) == null) {
      return false;
    }
    for (int i = loop.body.nextSetBit(0); i >= 0; i = loop.body.nextSetBit(i + 1)) {
      Update update = Insns.storesHeap(flow.insn(i)) ? Update.ending(flow, i) : null;
      if (update != null) {
        whole.loads.andNot(update.loads);
      }
    }
    int step = flow.opcode(flow.stored(store));
    return !whole.loads.isEmpty()
        && (step == Opcodes.IADD
            || step == Opcodes.ISUB
            || step == Opcodes.LADD
            || step == Opcodes.LSUB);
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
        && filters.isUnconditional(store)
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
    if (filters.runsOnce(store)) {
      return;
    }
    boolean collides;
    if (update != null) {
      collides = !sweeps || filters.isUnconditional(store);
    } else if (isSameEverywhere(flow.stored(store))) {
      collides = sweeps && !filters.hasOwner(store) && isOverwritten(store, address);
    } else {
      collides =
          filters.isUnconditional(store)
              || (isRead(address) && !(sweeps && filters.hasOwner(store)));
    }
    if (collides) {
      throw sameLocation(
          store,
          address,
          "iterations of " + loop.quoted() + " write " + place + address.name + "' with no guard");
    } else if (update != null && commutes(update)) {
      plan.scatters.set(store);
    }
  }

  /** Whether the store clears scratch space, which another store fills. */
  private boolean isOverwritten(int store, Address cleared) {
    for (int i = loop.body.nextSetBit(0); i >= 0; i = loop.body.nextSetBit(i + 1)) {
      Address other = Insns.storesHeap(flow.insn(i)) ? Address.of(plan, indexes, i) : null;
      if (other != null
          && other.shape.equals(cleared.shape)
          && other.isCommon()
          && !Expressions.same(flow, flow.stored(i), flow.stored(store))) {
        return true;
      }
    }
    return false;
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

  /** Whether the body reads the place; any element may be one that an inner loop sweeps over. */
  private boolean isRead(Address address) {
    for (int i = loop.body.nextSetBit(0); i >= 0; i = loop.body.nextSetBit(i + 1)) {
      Address other = Insns.loadsHeap(flow.insn(i)) ? Address.of(plan, indexes, i) : null;
      boolean same = other != null && other.shape.equals(address.shape);
      for (int d = 0; other != null && same && d < address.subscripts.size(); d++) {
        Polynomial subscript = address.subscripts.get(d);
        same =
            subscript.mentions(Subscripts.SWEEP)
                ? other.isCommon()
                : subscript.plus(other.subscripts.get(d), -1).size() == 0;
      }
      if (same) {
        return true;
      }
    }
    return false;
  }

  /** A call such as {@code Arrays.fill(scratch, 0)} writes the same elements in each iteration. */
  private void checkBulkStore(int call) {
    int array = UnsafeCalls.overwrittenArgument(flow.insn(call));
    Address address = array < 0 ? null : checkedAddress(flow.operand(call, array));
    if (address == null || !address.isCommon() || address.mentions(Subscripts.DATA)) {
      return;
    }
    boolean hasOffset = flow.operands(call).length > 2;
    if (!filters.hasOwner(call)
        && (!hasOffset || Subscripts.isFixed(indexes.of(flow.operand(call, array + 1))))) {
      throw sameLocation(
          call,
          address,
          "iterations of "
              + loop.quoted()
              + " write the same elements of '"
              + address.name
              + "' with no guard");
    }
  }

  private void checkCall(int call) {
    Variable field = UnsafeCalls.updatedField(flow, call);
    if ((field == null && !UnsafeCalls.changesCollection(flow, classes, call))
        || filters.runsOnce(call)) {
      return;
    }
    Address receiver = checkedAddress(flow.operand(call, 0));
    boolean common = receiver != null && receiver.isCommon();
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
}
