package omp.agent.rewrite;

import java.util.BitSet;
import omp.agent.flow.Expressions;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.scan.Construct;
import omp.agent.scan.Refused;
import omp.agent.sharing.Update;
import org.objectweb.asm.Opcodes;

/**
 * The {@code atomic} block. Its code shows which form it is: one that reads a shared location and
 * stores there is an update, and any other is a read or a write, which needs only fences.
 */
final class AtomicEmitter {
  private AtomicEmitter() {}

  static void emit(Scope scope, Construct atomic) {
    MethodFlow flow = scope.flow;
    BitSet body = atomic.body;
    Update update = null;
    int stores = 0;
    for (int i = body.nextSetBit(0); i >= 0; i = body.nextSetBit(i + 1)) {
      if (Expressions.isCallStatement(flow, i) || flow.cycles.loopAt(i) != null) {
        throw notOneAccess(i);
      } else if (isSharedStore(scope, i)) {
        stores++;
        update = update != null ? update : Update.in(flow, body, i);
      }
    }
    if (update != null && !atomic.exits.isEmpty()) {
      checkStoresOnce(scope, update);
      new AtomicUpdate(scope, update).emit(atomic.entry, atomic.exits.get(0).at);
    } else if (stores > 1) {
      throw notOneAccess(atomic.entry);
    } else {
      scope.code.callStatic("java/lang/invoke/VarHandle", "releaseFence", "()V");
      Copier.copyBody(scope, atomic);
      scope.code.callStatic("java/lang/invoke/VarHandle", "fullFence", "()V");
    }
  }

  /** Beside its update, a block may store only what it captures: the value, and whether it won. */
  private static void checkStoresOnce(Scope scope, Update update) {
    int others = 0;
    for (int i = update.code.nextSetBit(0); i >= 0; i = update.code.nextSetBit(i + 1)) {
      others += i != update.store && isSharedStore(scope, i) ? 1 : 0;
    }
    if (others > 2) {
      throw notOneAccess(update.store);
    }
  }

  private static Refused notOneAccess(int at) {
    return new Refused(
        at,
        "'atomic' takes one read, write or update of a variable, field or array element",
        "use 'critical' for anything else");
  }

  static boolean isSharedStore(Scope scope, int index) {
    MethodFlow flow = scope.flow;
    boolean stores = Insns.storesLocal(flow.insn(index)) || Insns.storesHeap(flow.insn(index));
    // The elements of a varargs array are nobody else's yet.
    int array = flow.opcode(flow.operand(index, 0));
    boolean fresh =
        Insns.storesElement(flow.insn(index))
            && (array == Opcodes.NEWARRAY || array == Opcodes.ANEWARRAY);
    return stores && !fresh && !flow.probes.get(index) && Location.of(scope, index) != null;
  }
}
