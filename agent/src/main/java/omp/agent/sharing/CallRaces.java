package omp.agent.sharing;

import java.util.BitSet;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Variable;
import omp.agent.scan.Refused;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Checks a parallel loop's unguarded calls for those that change what all iterations share. */
final class CallRaces {
  private CallRaces() {}

  /** Where a lock that a helper took is given back does not show, so all later calls pass. */
  static void dropGuarded(Plan plan, CalleeUpdate callees, BitSet calls) {
    BitSet guarded = new BitSet();
    for (int i = calls.nextSetBit(0); i >= 0; i = calls.nextSetBit(i + 1)) {
      if (!guarded.get(i)
          && plan.flow.insn(i) instanceof MethodInsnNode call
          && callees.hidesLock(call)) {
        guarded.or(plan.flow.graph.reach(i, plan.construct.body));
      }
    }
    calls.andNot(guarded);
  }

  static void check(Accesses accesses, CalleeUpdate callees, int call) {
    MethodFlow flow = accesses.plan.flow;
    if (!(flow.insn(call) instanceof MethodInsnNode)) {
      return;
    } else if (UnsafeCalls.overwrittenArgument(flow.insn(call)) >= 0) {
      checkBulkStore(accesses, call);
    } else if (UnsafeCalls.mayChangeReceiver(flow.insn(call))) {
      checkLibraryCall(accesses, call);
    } else {
      checkOwnMethod(accesses, callees, call);
    }
  }

  /** A call such as {@code Arrays.fill(scratch, 0)} writes the same elements in each iteration. */
  private static void checkBulkStore(Accesses accesses, int call) {
    MethodFlow flow = accesses.plan.flow;
    int array = UnsafeCalls.overwrittenArgument(flow.insn(call));
    Address address = accesses.checked(flow.operand(call, array));
    if (address == null || !address.isCommon() || address.mentions(Subscripts.DATA)) {
      return;
    }
    boolean hasOffset = flow.operands(call).length > 2;
    if (!accesses.filters.hasOwner(call)
        && (!hasOffset || Subscripts.isFixed(accesses.indexes.of(flow.operand(call, array + 1))))) {
      throw Accesses.sameLocation(
          call,
          address,
          iterationsOf(accesses)
              + " write the same elements of '"
              + address.name
              + "' with no guard");
    }
  }

  private static void checkLibraryCall(Accesses accesses, int call) {
    MethodFlow flow = accesses.plan.flow;
    int object = flow.operand(call, 0);
    Address receiver = receiverOf(accesses, call);
    if (receiver == null || !receiver.isCommon() || accesses.filters.runsOnce(call)) {
      return;
    } else if (!UnsafeCalls.gathers((MethodInsnNode) flow.insn(call))
        && !isOneObject(accesses, receiver, call)) {
      return;
    }
    String name = receiver.name;
    if (UnsafeCalls.isUnsafe(flow, accesses.classes, call)) {
      throw new Refused(
          call,
          iterationsOf(accesses)
              + " change '"
              + name
              + "', which is not thread-safe, with no guard",
          "guard the call with 'critical' or 'ordered', use a thread-safe class, make it in the body,"
              + " or write private("
              + name
              + "); shared("
              + name
              + ") lifts this check");
    } else if (accesses.forkCanTest() && Hazard.isKnownAtFork(accesses.plan, object)) {
      Hazard.ofCollection(accesses.plan, name, object).addTo(accesses.plan);
    }
  }

  private static void checkOwnMethod(Accesses accesses, CalleeUpdate callees, int call) {
    MethodFlow flow = accesses.plan.flow;
    FieldInsnNode update = callees.find(flow, call);
    if (update == null || accesses.filters.runsOnce(call)) {
      return;
    }
    boolean isStatic = Insns.isStatic(update);
    int object = flow.operand(call, 0);
    Address receiver = isStatic ? null : receiverOf(accesses, call);
    if (!isStatic && (receiver == null || !isOneObject(accesses, receiver, call))) {
      return;
    }
    Variable base = isStatic ? null : flow.variable(object);
    Variable field = new Variable(update, base);
    if ((isStatic || base != null) && accesses.isExempt(field, call)) {
      return;
    }
    String fieldName = flow.nameOf(field, call);
    String nameable = receiver == null || flow.isThis(base) ? fieldName : receiver.name;
    throw new Refused(
        call,
        iterationsOf(accesses)
            + " call a method that updates the field '"
            + fieldName
            + "' with no guard",
        "guard the update with 'atomic' or 'critical', or return the value and reduce it; shared("
            + nameable
            + ") lifts this check");
  }

  /** The callers of an orphaned loop often pass each thread a generator or a list of its own. */
  private static @Nullable Address receiverOf(Accesses accesses, int call) {
    Plan plan = accesses.plan;
    Address receiver = accesses.checked(plan.flow.operand(call, 0));
    if (receiver == null || plan.outlined() != null || receiver.variables.isEmpty()) {
      return receiver;
    }
    Variable root = receiver.variables.get(0);
    return root.isLocal() && !plan.flow.isThis(root) ? null : receiver;
  }

  /** Data may well choose another object for each iteration, as a permutation does. */
  private static boolean isOneObject(Accesses accesses, Address receiver, int call) {
    return receiver.isCommon()
        && !receiver.mentions(Subscripts.DATA)
        && (!receiver.mentions(Subscripts.SWEEP) || accesses.filters.isUnconditional(call));
  }

  private static String iterationsOf(Accesses accesses) {
    return "iterations of " + accesses.plan.construct.quoted();
  }
}
