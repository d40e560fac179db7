package omp.agent.sharing;

import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import omp.agent.flow.Expressions;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.model.ClauseKind;
import omp.agent.scan.Classes;
import omp.agent.scan.Construct;
import omp.agent.scan.Level;
import omp.agent.scan.Refused;
import org.objectweb.asm.Opcodes;

/**
 * Checks a parallel loop's unguarded stores to fields and array elements. What provably races is
 * refused. An update at a place that the data chooses, as in a histogram, is made atomic.
 */
final class HeapRaces {
  private final Plan plan;
  private final Construct loop;
  private final MethodFlow flow;
  private final Level level;
  private final Subscripts indexes;
  private final Filters filters;
  private final Accesses accesses;

  private HeapRaces(Accesses accesses) {
    this.accesses = accesses;
    plan = accesses.plan;
    loop = plan.construct;
    flow = plan.flow;
    level = accesses.level;
    indexes = accesses.indexes;
    filters = accesses.filters;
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
    BitSet stores = new BitSet();
    BitSet calls = new BitSet();
    for (int i = code.nextSetBit(0); i >= 0; i = code.nextSetBit(i + 1)) {
      stores.set(i, Insns.storesHeap(plan.flow.insn(i)));
      calls.set(i, Insns.calls(plan.flow.insn(i)) && !Insns.callsMath(plan.flow.insn(i)));
    }
    for (Level level : plan.construct.levels) {
      if (level.iterates()) {
        calls.clear(level.nextCall);
      }
    }
    if (stores.isEmpty() && calls.isEmpty()) {
      return;
    }
    CalleeUpdate callees = new CalleeUpdate(classes);
    CallRaces.dropGuarded(plan, callees, calls);
    for (int position = 0; position < plan.construct.levels.size(); position++) {
      Accesses accesses = new Accesses(plan, classes, position);
      HeapRaces races = new HeapRaces(accesses);
      for (int i = stores.nextSetBit(0); i >= 0; i = stores.nextSetBit(i + 1)) {
        races.checkStore(i);
      }
      for (int i = calls.nextSetBit(0); i >= 0; i = calls.nextSetBit(i + 1)) {
        CallRaces.check(accesses, callees, i);
      }
      races.joinScatters(stores);
      if (accesses.forkCanTest()) {
        Overlaps.find(accesses, code);
      }
    }
  }

  private void checkStore(int store) {
    Address address = accesses.checked(store);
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
      boolean fits = !level.iterates() && accesses.distances().fitsRowOf(pitch);
      if (!fits && pitch.asConstant() != null) {
        return true;
      }
      inColumn |= fits;
    }
    return !inColumn;
  }

  /** In {@code f[i] += x; f[other] -= x}, an iteration's own element is another's other one. */
  private void joinScatters(BitSet stores) {
    Set<String> scattered = new HashSet<>();
    for (int i = plan.scatters.nextSetBit(0); i >= 0; i = plan.scatters.nextSetBit(i + 1)) {
      Address address = accesses.checked(i);
      if (address != null) {
        scattered.add(address.shape);
      }
    }
    for (int i = stores.nextSetBit(0);
        i >= 0 && !scattered.isEmpty();
        i = stores.nextSetBit(i + 1)) {
      Address address = accesses.checked(i);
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
    Distances distances = accesses.distances();
    for (int i = loop.body.nextSetBit(0); i >= 0; i = loop.body.nextSetBit(i + 1)) {
      boolean touches =
          (Insns.loadsHeap(flow.insn(i)) || Insns.storesHeap(flow.insn(i)))
              && !plan.mentions.get(i);
      Address other = touches && i != store ? Address.of(plan, indexes, i) : null;
      if (other == null || !other.shape.equals(written.shape)) {
        continue;
      }
      boolean meet =
          distances.between(written.subscripts, other.subscripts) != null
              && accesses.conflict(store, i);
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
    if (update == null && isSameEverywhere(flow.stored(store))) {
      return;
    } else if (mustCollide(store) && address.subscripts.size() == 1) {
      throw Accesses.sameLocation(
          store,
          address,
          "iterations of "
              + loop.quoted()
              + (update == null ? " write" : " update")
              + " the same elements of '"
              + address.name
              + "' with no guard");
    } else if (update == null) {
      return;
    } else if (commutes(update) && !countsAndIsRead(store)) {
      plan.scatters.set(store);
    } else if (commutes(update) || flow.depth(store + 1) > flow.depth(update.code.nextSetBit(0))) {
      throw Accesses.sameLocation(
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
        && accesses.distances().hasMoreTripsThan(modulus);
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
      throw Accesses.sameLocation(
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
}
