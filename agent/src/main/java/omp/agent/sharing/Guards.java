package omp.agent.sharing;

import java.util.Arrays;
import java.util.BitSet;
import omp.agent.flow.Graph;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.model.Leaf;
import omp.agent.scan.Construct;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the code that runs with other threads shut out. */
final class Guards {
  private Guards() {}

  /** The instructions of the body under a lock that the body takes, or an excluding construct. */
  static BitSet within(Construct construct) {
    BitSet guarded = underLock(construct.flow, construct.entry, construct.body, false);
    guarded.or(excluding(construct));
    return guarded;
  }

  /** The bodies of the {@code critical}, {@code atomic} and {@code ordered} blocks inside it. */
  static BitSet excluding(Construct construct) {
    BitSet guarded = new BitSet();
    for (Construct inner : construct.descendants()) {
      if (inner.is(Leaf.CRITICAL) || inner.is(Leaf.ATOMIC) || inner.is(Leaf.ORDERED)) {
        guarded.or(inner.body);
      }
    }
    return guarded;
  }

  /** The instructions of the set before which every path from the entry holds a lock. */
  static BitSet underLock(MethodFlow flow, int entry, BitSet set, boolean readLocksCount) {
    int[] held = new int[flow.graph.size()];
    Arrays.fill(held, Integer.MAX_VALUE);
    held[entry] = 0;
    BitSet locked = new BitSet();
    BitSet pending = Graph.range(entry, entry + 1);
    for (int i = entry; i >= 0; i = pending.nextSetBit(0)) {
      pending.clear(i);
      if (!set.get(i)) {
        continue;
      }
      locked.set(i, held[i] > 0);
      int[] edges = flow.graph.edges(i);
      int effect = effect(flow.insn(i));
      effect = effect != 0 && !readLocksCount && isOnReadLock(flow, i) ? 0 : effect;
      for (int e = 0; e < edges.length; e++) {
        boolean normal = e < flow.graph.successors(i).length;
        int count = normal ? Math.max(0, held[i] + effect) : held[i];
        if (count < held[edges[e]]) {
          held[edges[e]] = count;
          pending.set(edges[e]);
        }
      }
    }
    return locked;
  }

  private static boolean isOnReadLock(MethodFlow flow, int call) {
    int lock = flow.operand(call, 0);
    int source = Insns.loadsLocal(flow.insn(lock)) ? flow.stored(flow.definition(lock)) : lock;
    return (flow.insn(source) instanceof MethodInsnNode getter && getter.name.equals("readLock"))
        || (flow.insn(call) instanceof MethodInsnNode use && use.owner.endsWith("$ReadLock"));
  }

  /** 1 if the instruction takes a monitor or lock, -1 if it gives one back, else 0. */
  static int effect(AbstractInsnNode insn) {
    if (!(insn instanceof MethodInsnNode call)) {
      return insn.getOpcode() == Opcodes.MONITORENTER
          ? 1
          : insn.getOpcode() == Opcodes.MONITOREXIT ? -1 : 0;
    }
    return switch (call.name) {
      case "lock", "lockInterruptibly", "tryLock", "acquireUninterruptibly", "tryAcquire" -> 1;
      case "unlock", "unlockWrite" -> -1;
      // A pool, unlike a semaphore, hands out an object and takes it back.
      case "acquire" -> call.desc.endsWith("V") || call.desc.endsWith("Z") ? 1 : 0;
      case "release" -> call.desc.startsWith("(L") || call.desc.startsWith("([") ? 0 : -1;
      case "writeLock" -> call.desc.equals("()J") ? 1 : 0;
      default -> 0;
    };
  }

  /** Whether the body may wait for, or order itself with, what another thread writes meanwhile. */
  static boolean synchronises(Construct construct) {
    for (Construct inner : construct.descendants()) {
      if (!inner.isSerialLoop() && !inner.is(Leaf.SCAN)) {
        return true;
      }
    }
    BitSet body = construct.body;
    for (int i = body.nextSetBit(0); i >= 0; i = body.nextSetBit(i + 1)) {
      AbstractInsnNode insn = construct.flow.insn(i);
      boolean waits =
          insn instanceof MethodInsnNode call
              && (call.owner.startsWith("java/util/concurrent/")
                  || call.owner.equals("java/lang/Thread")
                  || call.owner.equals("java/lang/invoke/VarHandle"));
      // A called method may hold an orphaned barrier, which only a block region could meet.
      boolean mayHoldBarrier =
          !construct.isLoop() && construct.forks() && insn instanceof MethodInsnNode;
      if (effect(insn) != 0 || waits || mayHoldBarrier) {
        return true;
      }
    }
    return false;
  }
}
