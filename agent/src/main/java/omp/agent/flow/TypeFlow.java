package omp.agent.flow;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * The locals and the stack before each instruction. It serves twice: to read the compiler's code,
 * and to write the stack map frames of ours.
 */
public final class TypeFlow {
  private final String owner;
  private final Graph graph;
  private final @Nullable Hint[] hints;
  private final @Nullable Frame<Operand>[] frames;
  private final BitSet pending = new BitSet();
  final Typer typer;

  /** Analyses the code of the graph; the method gives its signature and its limits. */
  @SuppressWarnings({"unchecked", "rawtypes"})
  public TypeFlow(String owner, MethodNode method, Graph graph, @Nullable Hint[] hints) {
    this.owner = owner;
    this.graph = graph;
    this.hints = hints;
    this.frames = new Frame[graph.size()];
    this.typer = new Typer(graph.size());
    try {
      arrive(0, entryFrame(method));
      for (int i = 0; i >= 0; i = pending.nextSetBit(0)) {
        pending.clear(i);
        execute(i);
      }
    } catch (AnalyzerException e) {
      throw new IllegalStateException("inconsistent bytecode in " + owner + "." + method.name, e);
    }
  }

  private Frame<Operand> entryFrame(MethodNode method) {
    Frame<Operand> frame = new Frame<>(method.maxLocals, method.maxStack);
    for (int slot = 0; slot < method.maxLocals; slot++) {
      frame.setLocal(slot, Operand.NOTHING);
    }
    int slot = 0;
    if ((method.access & Opcodes.ACC_STATIC) == 0) {
      frame.setLocal(
          slot++,
          new Operand(
              method.name.equals("<init>") ? Opcodes.UNINITIALIZED_THIS : owner,
              Operand.PARAMETER));
    }
    for (Type parameter : Type.getArgumentTypes(method.desc)) {
      frame.setLocal(slot, typer.newValue(parameter));
      slot += parameter.getSize();
    }
    return frame;
  }

  private void execute(int index) throws AnalyzerException {
    AbstractInsnNode insn = graph.insn(index);
    Frame<Operand> before = before(index);
    Frame<Operand> after = new Frame<>(before);
    typer.current = index;
    after.execute(insn, typer);
    if (insn instanceof MethodInsnNode call && call.name.equals("<init>")) {
      initialise(after, before.getStack(after.getStackSize()).type);
    }
    for (TryCatchBlockNode handler : graph.handlers(index)) {
      for (Frame<Operand> state :
          insn.getOpcode() == Opcodes.INVOKESPECIAL ? List.of(before, after) : List.of(before)) {
        Frame<Operand> caught = new Frame<>(state);
        caught.clearStack();
        caught.push(
            new Operand(
                handler.type == null ? "java/lang/Throwable" : handler.type, Operand.MERGED));
        arrive(graph.indexOf(handler.handler), caught);
      }
    }
    int[] successors = graph.successors(index);
    for (int next : successors) {
      arrive(next, successors.length == 1 ? after : new Frame<>(after));
    }
  }

  private void initialise(Frame<Operand> frame, Object uninitialised) {
    String type = uninitialised instanceof TypeInsnNode creation ? creation.desc : owner;
    for (int slot = 0; slot < frame.getLocals(); slot++) {
      if (frame.getLocal(slot).type.equals(uninitialised)) {
        frame.setLocal(slot, new Operand(type, frame.getLocal(slot).producer));
      }
    }
    for (int i = 0; i < frame.getStackSize(); i++) {
      if (frame.getStack(i).type.equals(uninitialised)) {
        frame.setStack(i, new Operand(type, frame.getStack(i).producer));
      }
    }
  }

  /** Takes ownership of the frame. */
  private void arrive(int index, Frame<Operand> frame) throws AnalyzerException {
    Hint hint = hints[index];
    if (hint != null) {
      apply(hint, frame);
    }
    Frame<Operand> known = frames[index];
    if (known == null) {
      frames[index] = frame;
    }
    if (known == null || known.merge(frame, typer)) {
      pending.set(index);
    }
  }

  private static void apply(Hint hint, Frame<Operand> frame) {
    for (int slot = 0; slot < hint.locals.length; slot++) {
      Object declared = hint.locals[slot];
      Operand value = frame.getLocal(slot);
      if (Opcodes.TOP.equals(declared)) {
        frame.setLocal(slot, Operand.NOTHING);
      } else if (declared instanceof String
          && value.isReference()
          && !declared.equals(value.type)) {
        frame.setLocal(slot, new Operand(declared, value.producer));
      }
    }
    int top = frame.getStackSize() - 1;
    if (hint.top != null && top >= 0 && frame.getStack(top).isReference()) {
      frame.setStack(top, new Operand(hint.top, frame.getStack(top).producer));
    }
  }

  public boolean isReachable(int index) {
    return frames[index] != null;
  }

  /** The state before a reachable instruction. */
  public Frame<Operand> before(int index) {
    return Objects.requireNonNull(frames[index]);
  }
}
