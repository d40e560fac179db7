package omp.agent.rewrite;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import omp.agent.flow.Expressions;
import omp.agent.flow.Graph;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Operand;
import omp.agent.flow.Variable;
import omp.agent.scan.Refused;
import omp.agent.sharing.Update;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Makes an update lock-free, whatever its form, by keeping the user's code and changing its ends.
 *
 * <p>A plain addition reads 0 and then adds what it would have stored. Any other update stores by
 * compare-and-set, and runs again if that fails. The second run must have no new effects, so the
 * locals that the code changes are restored, and a call that does not depend on the old value is
 * made once and its result remembered.
 */
final class AtomicUpdate implements Step {
  private final Scope scope;
  private final Code code;
  private final MethodFlow flow;
  private final Update update;
  private final Location location;
  private final boolean adds;
  private final LabelNode again = new LabelNode();
  private final Map<Storage, Local> saved = new LinkedHashMap<>();

  /** What the location was last seen to hold, and how many stores have failed. */
  private final Local seen;

  private final Local failures;
  private int baseDepth;

  AtomicUpdate(Scope outer, Update update) {
    this.update = update;
    scope = outer.child();
    scope.exclusive = true;
    code = scope.code;
    flow = scope.flow;
    location = Objects.requireNonNull(Location.of(scope, update.store));
    adds = update.onlyAdds(flow) && location.adds();
    seen = code.temporary(location.type);
    failures = code.temporary(Type.INT_TYPE);
  }

  /** Emits the update's code, which control leaves for the instruction {@code exit}. */
  void emit(int entry, int exit) {
    Copier copier = new Copier(scope, update.code).fallOutAt(exit).replace(update.store, this);
    for (int i = update.loads.nextSetBit(0); i >= 0; i = update.loads.nextSetBit(i + 1)) {
      copier.replace(i, this);
    }
    checkOtherStores(entry);
    if (!adds) {
      prepareRetry(copier, entry);
    }
    copier.copy(entry);
  }

  private void checkOtherStores(int entry) {
    BitSet beforeRead = (BitSet) update.code.clone();
    beforeRead.clear(update.loads.nextSetBit(0));
    beforeRead = flow.graph.reach(entry, beforeRead);
    if (beforeRead.get(update.store) || beforeRead.intersects(update.loads)) {
      throw new Refused(
          update.store,
          "the atomic update reads its location only on some paths",
          "use 'critical'");
    }
    for (int i = update.code.nextSetBit(0); i >= 0; i = update.code.nextSetBit(i + 1)) {
      if (i != update.store
          && AtomicEmitter.isSharedStore(scope, i)
          && Update.in(flow, update.code, i) != null) {
        throw new Refused(
            i,
            "one atomic step cannot update two shared locations",
            "split it into two statements, or use 'critical'");
      }
    }
  }

  private void prepareRetry(Copier copier, int entry) {
    baseDepth = flow.depth(entry);
    for (int i = update.code.nextSetBit(0); i >= 0; i = update.code.nextSetBit(i + 1)) {
      Variable variable = flow.variable(i);
      if (variable != null
          && flow.writes(i, variable)
          && !AtomicEmitter.isSharedStore(scope, i)
          && flow.readsBeforeWrite(variable, entry, update.code, new BitSet())) {
        Storage storage = scope.storage(variable);
        Type type =
            variable.isLocal()
                ? flow.before(entry).getLocal(variable.slot).asType()
                : variable.type;
        storage.loadAs(code, type);
        saved.put(storage, code.keep(type));
      } else if (i < update.store && runsOnce(i)) {
        copier.replace(i, new RememberedCall(code, i));
      }
    }
    code.pushZero(seen.type);
    seen.store(code);
    failures.set(code, Constant.of(0));
    code.place(again);
    // Keeps a spin on 'atomic compare' from being compiled into one read.
    code.callStatic("java/lang/invoke/VarHandle", "acquireFence", "()V");
  }

  private boolean runsOnce(int index) {
    boolean builds =
        flow.insn(index) instanceof MethodInsnNode call
            && (call.name.equals("<init>") || call.owner.equals("java/lang/StringBuilder"));
    if (!Insns.calls(flow.insn(index)) || builds || Insns.callsMath(flow.insn(index))) {
      return false;
    }
    BitSet inputs = Graph.range(Expressions.start(flow, index), index);
    for (int i = inputs.nextSetBit(0); i >= 0; i = inputs.nextSetBit(i + 1)) {
      int definition = Insns.loadsLocal(flow.insn(i)) ? flow.definition(i) : -1;
      if (update.loads.get(i)
          || (definition > update.loads.nextSetBit(0) && update.code.get(definition))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void emit(Scope unused, int index) {
    if (update.loads.get(index)) {
      load(index);
    }
    if (index == update.store) {
      if (flow.insn(index) instanceof IincInsnNode increment) {
        code.push(increment.incr);
        code.op(Opcodes.IADD);
      }
      Variable array = adds && scope.plan != null ? scope.plan.talliedAt(index) : null;
      Storage tallied = array == null ? null : TallyCopies.shared(scope, array);
      if (tallied != null) {
        code.call(Link.TALLIES, location.type.getSize() == 1 ? "addInt" : "addLong", tallied);
      } else if (adds) {
        location.add();
      } else {
        storeOrRetry();
      }
    }
  }

  private void load(int index) {
    boolean first = !adds && index == update.loads.nextSetBit(0);
    if (first && location.storage == null) {
      code.add(flow.insn(index).clone(Map.of()));
    } else {
      for (int i = 0; i < flow.operands(index).length; i++) {
        code.op(Opcodes.POP);
      }
      if (first && location.storage != null) {
        VariableAccess.load(scope, location.storage, index);
      } else if (adds) {
        code.pushZero(location.type);
      } else {
        seen.load(code);
        code.cast(flow.opcode(index) == Opcodes.IINC ? location.type : flow.result(index).asType());
      }
    }
    if (first) {
      code.dup(location.type);
      seen.store(code);
    }
  }

  private void storeOrRetry() {
    int store = update.store;
    Local value = code.keep(Insns.isReference(location.type) ? storedType() : location.type);
    LabelNode stored = new LabelNode();
    location.compareAndSet(seen, value);
    code.jump(Opcodes.IFNE, stored);
    for (int i = flow.depth(store) - flow.operands(store).length - 1; i >= baseDepth; i--) {
      code.pop(flow.before(store).getStack(i).asType());
    }
    for (Map.Entry<Storage, Local> local : saved.entrySet()) {
      local.getValue().load(code);
      local.getKey().store(code);
    }
    code.add(new IincInsnNode(failures.slot, 1));
    code.call(Link.ATOMICS, "backOff", failures);
    code.jump(Opcodes.GOTO, again);
    code.place(stored);
    seen.set(code, value);
    if (location.storage instanceof LazyCell lazy) {
      value.load(code);
      lazy.local.store(code);
    }
  }

  private Type storedType() {
    int store = update.store;
    Operand value = flow.before(store).getStack(flow.depth(store) - 1);
    return value.isNull() ? flow.result(update.loads.nextSetBit(0)).asType() : value.asType();
  }
}
