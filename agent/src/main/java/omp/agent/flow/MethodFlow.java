package omp.agent.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * One method as the compiler left it, read with expanded frames. Instructions are known by index,
 * and a value by the index of the instruction that pushed it; a negative index is a value with no
 * single producer, and every question about one has the empty answer.
 */
public final class MethodFlow {
  private static final AbstractInsnNode UNKNOWN = new InsnNode(Opcodes.NOP);

  /** How the name of a local starts if the class file does not give one. */
  public static final String UNNAMED = "local#";

  public final ClassNode owner;
  public final MethodNode method;
  public final Graph graph;
  public final Cycles cycles;

  /** The instructions of JaCoCo's probes, which mean nothing to the program. */
  public final BitSet probes = new BitSet();

  private final TypeFlow types;
  private final @Nullable Hint[] hints;
  private final int[] lines;
  private final int[] consumers;
  private final @Nullable Variable[] variables;

  public MethodFlow(ClassNode owner, MethodNode method) {
    this.owner = owner;
    this.method = method;
    graph = new Graph(method.instructions);
    for (TryCatchBlockNode handler : method.tryCatchBlocks) {
      for (int i = graph.indexOf(handler.start); i < graph.indexOf(handler.end); i++) {
        graph.addHandler(i, handler);
      }
    }
    hints = new Hint[graph.size()];
    lines = new int[graph.size()];
    readFramesAndLines();
    types = new TypeFlow(owner.name, method, graph, hints);
    cycles = new Cycles(graph);
    consumers = new int[graph.size()];
    Arrays.fill(consumers, -1);
    variables = new Variable[graph.size()];
    for (int i = 0; i < graph.size(); i++) {
      for (int producer : operands(i)) {
        if (producer >= 0) {
          consumers[producer] = i;
        }
      }
      variables[i] = findVariable(i);
      if (opcode(i) == Opcodes.BASTORE && operand(i, 0) == i - 3 && isProbeArray(i - 3)) {
        probes.set(i - 3, i + 1);
      }
    }
  }

  private void readFramesAndLines() {
    int line = 0;
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LineNumberNode number) {
        line = number.line;
      } else if (node instanceof FrameNode frame) {
        hints[graph.indexOf(node)] = hintOf(frame);
      } else if (node.getOpcode() >= 0) {
        lines[graph.indexOf(node)] = line;
      }
    }
  }

  private Hint hintOf(FrameNode frame) {
    @Nullable Object[] locals = new Object[method.maxLocals];
    Arrays.fill(locals, Opcodes.TOP);
    int slot = 0;
    for (Object type : frame.local) {
      locals[slot] = type;
      slot += type.equals(Opcodes.LONG) || type.equals(Opcodes.DOUBLE) ? 2 : 1;
    }
    Object top = frame.stack.isEmpty() ? null : frame.stack.get(frame.stack.size() - 1);
    return new Hint(locals, top instanceof String name ? name : null);
  }

  private @Nullable Variable findVariable(int index) {
    AbstractInsnNode insn = insn(index);
    if (insn instanceof VarInsnNode access) {
      int family = access.getOpcode() - (Insns.loadsLocal(insn) ? Opcodes.ILOAD : Opcodes.ISTORE);
      return new Variable(access.var, Insns.typeInFamily(family));
    } else if (insn instanceof IincInsnNode increment) {
      return new Variable(increment.var, Type.INT_TYPE);
    } else if (insn instanceof FieldInsnNode field) {
      if (Insns.isStatic(field)) {
        return new Variable(field, null);
      }
      Variable base = variable(operand(index, 0));
      return base == null ? null : new Variable(field, base);
    }
    return null;
  }

  private boolean isProbeArray(int load) {
    int source = operand(definition(load), 0);
    AbstractInsnNode origin =
        insn(opcode(source) == Opcodes.CHECKCAST ? operand(source, 0) : source);
    return (origin instanceof MethodInsnNode call && call.name.equals("$jacocoInit"))
        || (origin instanceof LdcInsnNode ldc
            && ldc.cst instanceof ConstantDynamic data
            && data.getName().equals("$jacocoData"));
  }

  public AbstractInsnNode insn(int index) {
    return index < 0 ? UNKNOWN : graph.insn(index);
  }

  public int opcode(int index) {
    return insn(index).getOpcode();
  }

  /** The source line, or 0. */
  public int line(int index) {
    return index < 0 ? 0 : lines[index];
  }

  public boolean isReachable(int index) {
    return types.isReachable(index);
  }

  /** The locals and the stack before the instruction. */
  public Frame<Operand> before(int index) {
    return types.before(index);
  }

  /** How many values are on the stack before the instruction. */
  public int depth(int index) {
    return before(index).getStackSize();
  }

  /** The value that the instruction pushes, with its type. */
  public Operand result(int index) {
    return before(index + 1).getStack(depth(index + 1) - 1);
  }

  /** Whether the compiler wrote a stack map frame here. */
  public boolean hasFrame(int index) {
    return hints[index] != null;
  }

  /** The values that the instruction takes, deepest first, seen through {@code dup}. */
  public int[] operands(int index) {
    return index < 0 ? new int[0] : types.typer.operands[index];
  }

  /** One of {@link #operands}, or a negative index if there is none. */
  public int operand(int index, int position) {
    int[] operands = operands(index);
    return position >= 0 && position < operands.length ? operands[position] : Operand.MERGED;
  }

  /** The value that a store writes. */
  public int stored(int store) {
    return operand(store, operands(store).length - 1);
  }

  /** The only instruction that takes the value, or a negative index. */
  public int consumer(int value) {
    return value < 0 || types.typer.duplicated.get(value) ? Operand.MERGED : consumers[value];
  }

  /** The only store whose value a load of a local can see, or a negative index. */
  public int definition(int load) {
    return insn(load) instanceof VarInsnNode access && isReachable(load)
        ? before(load).getLocal(access.var).producer
        : Operand.MERGED;
  }

  /** The local or field that the instruction reads or writes. */
  public @Nullable Variable variable(int index) {
    return index < 0 ? null : variables[index];
  }

  /** Whether the instruction reads the variable. */
  public boolean reads(int index, Variable variable) {
    return variable.equals(variable(index)) && Insns.readsVariable(insn(index));
  }

  /** Whether the instruction writes the variable. */
  public boolean writes(int index, Variable variable) {
    return variable.equals(variable(index)) && Insns.writesVariable(insn(index));
  }

  /** The instructions of the set that write the variable. */
  public BitSet writers(Variable variable, BitSet set) {
    BitSet writers = new BitSet();
    for (int i = set.nextSetBit(0); i >= 0; i = set.nextSetBit(i + 1)) {
      writers.set(i, writes(i, variable));
    }
    return writers;
  }

  /** The locals that the set reads or writes, in order of first use. */
  public List<Variable> locals(BitSet set) {
    List<Variable> locals = new ArrayList<>();
    for (int i = set.nextSetBit(0); i >= 0; i = set.nextSetBit(i + 1)) {
      Variable variable = variables[i];
      if (variable != null && variable.isLocal() && !probes.get(i) && !locals.contains(variable)) {
        locals.add(variable);
      }
    }
    return locals;
  }

  /** Whether the variable surely has a value before the instruction. */
  public boolean isAssigned(Variable variable, int index) {
    if (!variable.isLocal()) {
      return true;
    }
    Type held = before(index).getLocal(variable.slot).asType();
    return held.getSort() != Type.VOID && Insns.stackType(held).equals(variable.type);
  }

  /** Whether a path from {@code start} that stays in the set reads the variable before a write. */
  public boolean readsBeforeWrite(Variable variable, int start, BitSet set, BitSet ignored) {
    BitSet unwritten = (BitSet) set.clone();
    unwritten.andNot(writers(variable, set));
    BitSet reached = graph.reach(start, unwritten);
    // The writers at the rim count too, since iinc reads.
    reached.or(graph.exits(reached));
    reached.set(start);
    reached.and(set);
    reached.andNot(ignored);
    for (int i = reached.nextSetBit(0); i >= 0; i = reached.nextSetBit(i + 1)) {
      if (reads(i, variable)) {
        return true;
      }
    }
    return false;
  }

  /** The first instruction from this one on that is neither a {@code goto} nor a probe. */
  public int skipJumps(int index) {
    int at = index;
    for (int steps = 0;
        steps < graph.size() && (opcode(at) == Opcodes.GOTO || probes.get(at));
        steps++) {
      at = graph.successors(at)[0];
    }
    return at;
  }

  /** The entry of the local-variable table for a local at an instruction, or null. */
  public @Nullable LocalVariableNode declaration(Variable local, int index) {
    if (method.localVariables != null) {
      for (LocalVariableNode entry : method.localVariables) {
        if (entry.index == local.slot
            && graph.indexOf(entry.start) <= index
            && index < graph.indexOf(entry.end)) {
          return entry;
        }
      }
    }
    return null;
  }

  public boolean isThis(@Nullable Variable variable) {
    return variable != null && variable.slot == 0 && (method.access & Opcodes.ACC_STATIC) == 0;
  }

  /** The name that the user gave the variable, as far as the class file tells. */
  public String nameOf(Variable variable, int index) {
    if (variable.field != null) {
      String name = variable.field.name;
      return name.startsWith("val$") ? name.substring("val$".length()) : name;
    }
    LocalVariableNode entry = declaration(variable, index);
    return entry != null ? entry.name : UNNAMED + variable.slot;
  }
}
