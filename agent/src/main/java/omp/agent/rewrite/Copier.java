package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import omp.agent.flow.Graph;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.scan.Construct;
import omp.agent.sharing.Plan;
import omp.agent.sharing.Update;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Copies a set of original instructions into the method being written, once. Variables go where the
 * scope says, and each construct in the set is handed to its emitter, which copies its body with
 * another copier. Handlers that start inside the set are kept, ahead of those in force.
 */
final class Copier {
  private final Scope scope;
  private final Code code;
  private final MethodFlow flow;
  private final BitSet set;
  private final Map<Integer, LabelNode> labels = new HashMap<>();
  private final Map<Integer, Step> steps = new HashMap<>();
  private final Map<TryCatchBlockNode, TryCatchBlockNode> handlers = new HashMap<>();
  private @Nullable LabelNode end;

  Copier(Scope scope, BitSet set) {
    this.scope = scope;
    this.set = set;
    code = scope.code;
    flow = scope.flow;
  }

  /** Copies the body of a block, or one iteration of a loop, and falls out of its exit. */
  static void copyBody(Scope scope, Construct construct) {
    Copier copier = new Copier(scope, construct.body);
    for (Construct.Exit exit : construct.exits) {
      copier.fallOutAt(exit.at);
    }
    if (construct.isLoop()) {
      copier.drop(construct.levels.get(construct.levels.size() - 1).increment);
    }
    copier.copy(construct.entry);
  }

  /** Sends control that leaves the set for this instruction to a label. */
  Copier exitAt(int index, LabelNode label) {
    labels.put(index, label);
    code.declaredAt.putIfAbsent(label, index);
    return this;
  }

  /** Sends control that leaves the set for this instruction to the code emitted after the copy. */
  Copier fallOutAt(int index) {
    end = end == null ? new LabelNode() : end;
    return exitAt(index, end);
  }

  Copier replace(int index, Step step) {
    steps.put(index, step);
    return this;
  }

  Copier drop(BitSet dropped) {
    for (int i = dropped.nextSetBit(0); i >= 0; i = dropped.nextSetBit(i + 1)) {
      replace(i, Step.DROP);
    }
    return this;
  }

  /** Where control goes on for an instruction of the set, or for one of its exits. */
  LabelNode label(int index) {
    LabelNode label = labels.get(index);
    if (label == null) {
      if (!set.get(index)) {
        throw new IllegalStateException(
            "a jump to instruction " + index + " leaves the copied code");
      }
      label = new LabelNode();
      exitAt(index, label);
    }
    return label;
  }

  void copy(int entry) {
    List<TryCatchBlockNode> outer = code.handlers;
    BitSet own = (BitSet) set.clone();
    for (int i = set.nextSetBit(0); i >= 0; i = set.nextSetBit(i + 1)) {
      Plan inner = scope.rewriting.planAt(i);
      if (inner != null && own.get(i)) {
        own.andNot(inner.construct.extent);
        own.andNot(inner.construct.isLoop() ? inner.construct.levels.get(0).init : new BitSet());
        own.set(i);
      }
    }
    Map<Integer, Update> updates = ImplicitAtomics.within(scope, own);
    if (entry != own.nextSetBit(0)) {
      code.jump(Opcodes.GOTO, label(entry));
    }
    for (int i = own.nextSetBit(0); i >= 0; i = own.nextSetBit(i + 1)) {
      if (flow.isReachable(i)) {
        code.place(label(i));
        code.at(i, scope);
        code.handlers = handlersAt(i, outer);
        emit(i, own, steps.containsKey(i) ? null : updates.get(i));
      }
    }
    code.handlers = outer;
    if (end != null) {
      code.place(end);
    }
    if (scope.plan != null) {
      scope.atMarker();
    }
  }

  private void emit(int index, BitSet own, @Nullable Update update) {
    Plan inner = scope.rewriting.planAt(index);
    int last = index;
    if (inner != null) {
      Constructs.emit(scope, inner, this);
      return;
    } else if (update != null) {
      last = update.code.length() - 1;
      new AtomicUpdate(scope, update).emit(index, last + 1);
      own.clear(index + 1, last + 1);
    } else {
      if (flow.opcode(index) == Opcodes.RETURN && flow.method.name.equals("<clinit>")) {
        ThreadPrivateField.keepOriginals(scope);
      }
      Step step = steps.getOrDefault(index, scope.rewriting.stepAt(index));
      if (step != null) {
        step.emit(scope, index);
      } else if (!VariableAccess.emit(scope, index)) {
        code.add(cloneOf(flow.insn(index)));
      }
    }
    if (Insns.fallsThrough(flow.insn(last)) && !own.get(last + 1)) {
      code.jump(Opcodes.GOTO, label(last + 1));
    }
  }

  private AbstractInsnNode cloneOf(AbstractInsnNode insn) {
    Map<LabelNode, LabelNode> targets = new HashMap<>();
    for (LabelNode target : Graph.targets(insn)) {
      targets.put(target, label(flow.graph.indexOf(target)));
    }
    return insn.clone(targets);
  }

  private List<TryCatchBlockNode> handlersAt(int index, List<TryCatchBlockNode> outer) {
    List<TryCatchBlockNode> all = new ArrayList<>();
    for (TryCatchBlockNode original : flow.graph.handlers(index)) {
      int start = flow.graph.indexOf(original.handler);
      if (set.get(start)) {
        if (!handlers.containsKey(original)) {
          handlers.put(original, new TryCatchBlockNode(null, null, label(start), original.type));
        }
        all.add(handlers.get(original));
      }
    }
    all.addAll(outer);
    return all;
  }
}
