package omp.agent.rewrite;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * A method being written. The original method's locals keep their slots, moved up by a fixed
 * offset, and temporaries follow them. Each instruction takes its line and its exception handlers
 * from the state here at the time when it is added.
 */
final class Code {
  /** The original instruction that a new one stands for, and the variables in force there. */
  static final class Origin {
    final int index;
    final Scope scope;

    Origin(int index, Scope scope) {
      this.index = index;
      this.scope = scope;
    }
  }

  /** More than generated code ever puts on the stack above the user's values. */
  private static final int SPARE_STACK = 32;

  final MethodFlow flow;
  final MethodNode method;
  final int offset;
  final Map<AbstractInsnNode, Origin> origins = new HashMap<>();

  /** For a label, the original instruction whose frame has the declared types there. */
  final Map<LabelNode, Integer> declaredAt = new HashMap<>();

  /** The class of each temporary that holds a reference, by slot. */
  final Map<Integer, String> temporaries = new HashMap<>();

  final List<SimdRun> simdRuns = new ArrayList<>();

  /** The handlers of what is added next, innermost first; only their label and type count. */
  List<TryCatchBlockNode> handlers = List.of();

  private final List<Local> inUse = new ArrayList<>();
  private final List<Local> free = new ArrayList<>();
  private @Nullable Origin origin;
  private int line;
  private List<TryCatchBlockNode> covering = List.of();
  private LabelNode coveredFrom = new LabelNode();

  Code(MethodFlow flow, MethodNode method, int offset) {
    this.flow = flow;
    this.method = method;
    this.offset = offset;
    method.maxLocals = flow.method.maxLocals + offset;
    method.maxStack = flow.method.maxStack + SPARE_STACK;
  }

  /** Attributes what is added next to an original instruction. */
  void at(int index, Scope scope) {
    origin = new Origin(index, scope);
  }

  void add(AbstractInsnNode insn) {
    if (!handlers.equals(covering)) {
      endCover();
    }
    if (origin != null) {
      origins.put(insn, origin);
      if (flow.line(origin.index) != line && flow.line(origin.index) > 0) {
        line = flow.line(origin.index);
        method.instructions.add(new LineNumberNode(line, place(new LabelNode())));
      }
    }
    method.instructions.add(insn);
  }

  /** Enters the handlers of the run of instructions that ends here. Runs never overlap. */
  void endCover() {
    LabelNode end = place(new LabelNode());
    for (TryCatchBlockNode handler : covering) {
      method.tryCatchBlocks.add(
          new TryCatchBlockNode(coveredFrom, end, handler.handler, handler.type));
    }
    covering = handlers;
    coveredFrom = end;
  }

  /** Takes out all that was added, so that something can go before it. */
  InsnList detach() {
    handlers = List.of();
    endCover();
    line = 0;
    InsnList added = new InsnList();
    added.add(method.instructions);
    return added;
  }

  /** Makes a handler the innermost, and returns the handlers as they were. */
  List<TryCatchBlockNode> pushHandler(LabelNode handler, @Nullable String type) {
    List<TryCatchBlockNode> outer = handlers;
    handlers = new ArrayList<>(outer);
    handlers.add(0, new TryCatchBlockNode(null, null, handler, type));
    return outer;
  }

  LabelNode place(LabelNode label) {
    method.instructions.add(label);
    return label;
  }

  void op(int opcode) {
    add(new InsnNode(opcode));
  }

  void jump(int opcode, LabelNode target) {
    add(new JumpInsnNode(opcode, target));
  }

  /** Compares two longs and jumps; the opcode is that for comparing their difference with 0. */
  void jumpIf(Storage left, int opcode, Storage right, LabelNode target) {
    left.load(this);
    right.load(this);
    op(Opcodes.LCMP);
    jump(opcode, target);
  }

  /** Loads the values, as the last arguments of a link method, and calls it. */
  void call(Link link, String name, Storage... arguments) {
    for (Storage argument : arguments) {
      argument.load(this);
    }
    add(link.call(name));
  }

  /** As {@link #call}, and keeps the result in a new temporary. */
  Local keepCall(Link link, String name, Storage... arguments) {
    call(link, name, arguments);
    return keep(link.result(name));
  }

  void callStatic(String owner, String name, String descriptor) {
    add(new MethodInsnNode(Opcodes.INVOKESTATIC, owner, name, descriptor, false));
  }

  void push(int value) {
    if (value >= -1 && value <= 5) {
      op(Opcodes.ICONST_0 + value);
    } else {
      add(
          value == (short) value
              ? new IntInsnNode(value == (byte) value ? Opcodes.BIPUSH : Opcodes.SIPUSH, value)
              : new LdcInsnNode(value));
    }
  }

  void pushLong(long value) {
    add(
        value == 0 || value == 1
            ? new InsnNode(Opcodes.LCONST_0 + (int) value)
            : new LdcInsnNode(value));
  }

  void pushZero(Type type) {
    op(
        switch (type.getSort()) {
          case Type.LONG -> Opcodes.LCONST_0;
          case Type.FLOAT -> Opcodes.FCONST_0;
          case Type.DOUBLE -> Opcodes.DCONST_0;
          case Type.ARRAY, Type.OBJECT -> Opcodes.ACONST_NULL;
          default -> Opcodes.ICONST_0;
        });
  }

  void pop(Type type) {
    op(type.getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
  }

  void dup(Type type) {
    op(type.getSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP);
  }

  /** Casts the reference on the stack, unless any reference would do. */
  void cast(Type type) {
    if (Insns.isReference(type) && !type.equals(Insns.OBJECT)) {
      add(new TypeInsnNode(Opcodes.CHECKCAST, type.getInternalName()));
    }
  }

  /** Returns a slot that is free until the construct being emitted ends. */
  Local temporary(Type type) {
    int reused = free.size() - 1;
    while (reused >= 0 && !free.get(reused).type.equals(type)) {
      reused--;
    }
    Local local = reused >= 0 ? free.remove(reused) : permanent(type);
    inUse.add(local);
    return local;
  }

  /** Returns the mark that {@link #freeTemporaries} takes. */
  int markTemporaries() {
    return inUse.size();
  }

  /** Lets later code reuse the slots, each for the same type, so that frames stay small. */
  void freeTemporaries(int mark) {
    while (inUse.size() > mark) {
      free.add(inUse.remove(inUse.size() - 1));
    }
  }

  /** Returns a slot that nothing else in the method uses. */
  Local permanent(Type type) {
    Local local = new Local(method.maxLocals, type);
    method.maxLocals += type.getSize();
    if (Insns.isReference(type)) {
      temporaries.put(local.slot, type.getInternalName());
    }
    return local;
  }

  /** Moves the value on the stack into a new temporary. */
  Local keep(Type type) {
    Local local = temporary(type);
    local.store(this);
    return local;
  }

  Local keepLong(long value) {
    pushLong(value);
    return keep(Type.LONG_TYPE);
  }

  Local keepZero(Type type) {
    pushZero(type);
    return keep(type);
  }
}
