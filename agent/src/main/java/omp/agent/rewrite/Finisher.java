package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import omp.agent.flow.Graph;
import omp.agent.flow.Hint;
import omp.agent.flow.Liveness;
import omp.agent.flow.MethodFlow;
import omp.agent.flow.Operand;
import omp.agent.flow.TypeFlow;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.Frame;

/** Makes emitted code a valid method: drops what cannot run, and writes frames and debug tables. */
final class Finisher {
  private final Code code;
  private final MethodNode method;
  private final Graph graph;
  private final TypeFlow types;

  private Finisher(Code code) {
    this.code = code;
    method = code.method;
    graph = new Graph(method.instructions);
    for (TryCatchBlockNode handler : method.tryCatchBlocks) {
      for (int i = graph.indexOf(handler.start); i < graph.indexOf(handler.end); i++) {
        graph.addHandler(i, handler);
      }
    }
    types = new TypeFlow(code.flow.owner.name, method, graph, hints());
  }

  static MethodNode finish(Code code) {
    code.handlers = List.of();
    code.endCover();
    for (SimdRun run : code.simdRuns) {
      run.vectorise();
    }
    dropJumpsToNext(code.method.instructions);
    Finisher finisher = new Finisher(code);
    finisher.dropUnreachable();
    finisher.writeFrames();
    code.method.localVariables = LocalNames.of(code, finisher.graph, finisher.types);
    return code.method;
  }

  private static void dropJumpsToNext(InsnList code) {
    for (AbstractInsnNode insn : code.toArray()) {
      AbstractInsnNode next = insn.getOpcode() == Opcodes.GOTO ? insn.getNext() : null;
      while (next != null && next.getOpcode() < 0 && next != ((JumpInsnNode) insn).label) {
        next = next.getNext();
      }
      if (next != null && next.getOpcode() < 0) {
        code.remove(insn);
      }
    }
  }

  /** The instructions that a jump or an exception leads to, from the set. */
  private BitSet targets(BitSet from) {
    BitSet targets = new BitSet();
    for (int i = from.nextSetBit(0); i >= 0; i = from.nextSetBit(i + 1)) {
      for (LabelNode target : Graph.targets(graph.insn(i))) {
        targets.set(graph.indexOf(target));
      }
      targets.or(graph.catchers(i));
    }
    return targets;
  }

  private @Nullable Hint[] hints() {
    MethodFlow flow = code.flow;
    BitSet targets = targets(graph.all());
    int[] declared = new int[graph.size() + 1];
    for (AbstractInsnNode node : method.instructions) {
      Integer original = code.declaredAt.get(node);
      // Of several labels on one instruction, the last is the nearest to the code that follows.
      if (original != null
          && original < flow.graph.size()
          && flow.hasFrame(original)
          && flow.isReachable(original)) {
        declared[graph.indexOf(node)] = original + 1;
      }
    }
    @Nullable Hint[] hints = new Hint[graph.size()];
    BitSet[] live = Liveness.of(graph);
    for (int i = 0; i < graph.size(); i++) {
      if (targets.get(i) || declared[i] > 0) {
        hints[i] =
            hint(declared[i] > 0 ? flow.before(declared[i] - 1) : null, graph.insn(i), live[i]);
      }
    }
    return hints;
  }

  /** A dead slot gets no hint: we drop some stores, so it may hold a value of an earlier scope. */
  private Hint hint(@Nullable Frame<Operand> original, AbstractInsnNode at, BitSet live) {
    @Nullable Object[] locals = new Object[method.maxLocals];
    for (Map.Entry<Integer, String> temporary : code.temporaries.entrySet()) {
      locals[temporary.getKey()] = temporary.getValue();
    }
    if (original == null) {
      return new Hint(locals, null);
    }
    for (int slot = 0; slot < original.getLocals(); slot++) {
      locals[slot + code.offset] =
          live.get(slot + code.offset) && original.getLocal(slot).type instanceof String type
              ? type
              : null;
    }
    // Our stack is the original one only where the original instruction itself comes next.
    Code.Origin origin = code.origins.get(at);
    boolean copied =
        origin != null && code.flow.before(origin.index) == original && original.getStackSize() > 0;
    Operand top = copied ? original.getStack(original.getStackSize() - 1) : null;
    return new Hint(
        locals,
        top != null && top.producer == Operand.MERGED && top.type instanceof String type
            ? type
            : null);
  }

  private void dropUnreachable() {
    List<TryCatchBlockNode> handlers = new ArrayList<>();
    for (TryCatchBlockNode handler : method.tryCatchBlocks) {
      for (int i = graph.indexOf(handler.start); i < graph.indexOf(handler.end); i++) {
        if (types.isReachable(i)) {
          handlers.add(handler);
          break;
        }
      }
    }
    method.tryCatchBlocks = handlers;
    LineNumberNode unused = null;
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node instanceof LineNumberNode line) {
        remove(unused);
        unused = line;
      } else if (node.getOpcode() >= 0 && types.isReachable(graph.indexOf(node))) {
        unused = null;
      } else if (node.getOpcode() >= 0) {
        remove(node);
      }
    }
    remove(unused);
  }

  private void remove(@Nullable AbstractInsnNode node) {
    if (node != null) {
      method.instructions.remove(node);
    }
  }

  private void writeFrames() {
    BitSet reachable = new BitSet();
    int deepest = 0;
    for (int i = 0; i < graph.size(); i++) {
      if (types.isReachable(i)) {
        reachable.set(i);
        int size = 0;
        for (int s = 0; s < types.before(i).getStackSize(); s++) {
          size += types.before(i).getStack(s).getSize();
        }
        deepest = Math.max(deepest, size);
      }
    }
    method.maxStack = deepest;
    BitSet targets = targets(reachable);
    for (int i = targets.nextSetBit(0); i >= 0; i = targets.nextSetBit(i + 1)) {
      Frame<Operand> frame = types.before(i);
      List<Object> locals = new ArrayList<>();
      for (int slot = 0; slot < frame.getLocals(); slot += frame.getLocal(slot).getSize()) {
        locals.add(typeOf(frame.getLocal(slot)));
      }
      while (!locals.isEmpty() && locals.get(locals.size() - 1).equals(Opcodes.TOP)) {
        locals.remove(locals.size() - 1);
      }
      Object[] stack = new Object[frame.getStackSize()];
      for (int s = 0; s < stack.length; s++) {
        stack[s] = typeOf(frame.getStack(s));
      }
      method.instructions.insertBefore(
          graph.insn(i),
          new FrameNode(Opcodes.F_NEW, locals.size(), locals.toArray(), stack.length, stack));
    }
  }

  /** A frame names an uninitialised object by a label on its {@code new}. */
  private Object typeOf(Operand value) {
    if (!(value.type instanceof AbstractInsnNode creation)) {
      return value.type;
    }
    LabelNode label = new LabelNode();
    method.instructions.insertBefore(creation, label);
    return label;
  }
}
