package omp.agent.simd;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import omp.agent.simd.Kernel.Node;
import omp.internal.simd.VectorSite;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes a kernel's class. A block of lanes is done in parts, each as wide as one register; a
 * subclass says what a register is.
 *
 * <pre>
 * for (i = from; i &lt; to; i += parts * width) { part 0; part 1; ... }
 * fold the parts of each accumulator in halves, then the lanes of what is left in halves
 * </pre>
 *
 * A long body does only some of the parts in each trip, and then the accumulators move along by as
 * many places, so that the method stays small enough for the JIT compilers.
 */
public abstract class KernelWriter {
  protected static final char OBJECT = 'L';
  private static final int COUNTER = 0;
  private static final int TO = 1;

  /** The most nodes that one trip of the loop computes. */
  private static final int TRIP_NODES = 256;

  /** C2 inlines no longer method. In a large caller it could run out of budget and box vectors. */
  private static final int INLINED_BYTES = 325;

  protected final Kernel kernel;
  protected final int width;
  protected final Code code;

  private final MethodNode method;
  private final int parts;
  private final int partsPerTrip;

  /** The slot of each parameter, by the position of its node. */
  private final int[] parameters;

  /** The slot of each node's register, by part and position. Only accumulators differ by part. */
  private final int[][] registers;

  private int part;

  protected KernelWriter(Kernel kernel, int width) {
    this.kernel = kernel;
    this.width = width;
    this.parts = kernel.rounds() ? kernel.lanes() / width : 1;
    this.partsPerTrip = Math.min(parts, Integer.highestOneBit(TRIP_NODES / kernel.nodes().size()));
    this.method = new MethodNode(ACC_STATIC, VectorSite.METHOD, kernel.descriptor(), null, null);
    this.code = new Code(method);
    this.parameters = new int[kernel.nodes().size()];
    this.registers = new int[parts][parameters.length];
  }

  /** The type of the local that holds the node's register. */
  protected abstract char registerType(Node node);

  /** Pops a scalar, and pushes a register that has it in every lane. */
  protected abstract void broadcast(char type);

  /** Pushes the register of a node that is computed in the loop, or carries out a store. */
  protected abstract void compute(Node node);

  /** Pops two registers, and pushes the result of the operation. */
  protected abstract void combine(Op op, char type);

  /** Pops a register, and pushes one of its lanes. */
  protected abstract void extract(char type, int lane);

  /** Returns the class file. Its name must be in the package of whoever will define it. */
  public final byte[] write(String className) {
    int more = prepare();
    LabelNode head = new LabelNode();
    LabelNode exit = new LabelNode();
    code.add(head).load('I', COUNTER).load('I', TO).jump(IF_ICMPGE, exit);
    for (part = 0; part < partsPerTrip; part++) {
      writePart();
    }
    List<Node> updates = kernel.all(Op.UPDATE);
    for (int i = 0; i < updates.size() && partsPerTrip < parts; i++) {
      rotate(updates.get(i).operand(0));
    }
    code.add(new IincInsnNode(COUNTER, partsPerTrip * width)).jump(GOTO, head).add(exit);
    for (int i = 1; i < updates.size(); i++) {
      code.load(OBJECT, more).push(i - 1);
      fold(updates.get(i).operand(0));
      code.op(LASTORE);
    }
    if (updates.isEmpty()) {
      code.op(LCONST_0);
    } else {
      fold(updates.get(0).operand(0));
    }
    while (code.instructions().size() <= INLINED_BYTES) {
      code.op(NOP);
    }
    method.instructions = code.op(LRETURN).instructions();
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    writer.visit(V17, ACC_FINAL, className, null, "java/lang/Object", null);
    method.accept(writer);
    return writer.toByteArray();
  }

  /** Sets up the invariants and accumulators; returns the slot after the parameters. */
  private int prepare() {
    int next = TO + 1;
    for (int position = 0; position < parameters.length; position++) {
      Node node = node(position);
      if (node.isParameter()) {
        parameters[position] = next;
        next += node.op() == Op.ARRAY ? 1 : Types.size(node.type());
      }
    }
    method.maxLocals = next + 1;
    for (int position = 0; position < parameters.length; position++) {
      Node node = node(position);
      if (node.op() == Op.ACCUMULATOR) {
        for (int p = 0; p < parts; p++) {
          code.push(Types.identity(node.operator(), node.type()));
          broadcast(node.type());
          registers[p][position] = code.keep(registerType(node));
        }
      } else if (node.op() == Op.INVARIANT && usedAsValue(position)) {
        code.load(node.type(), parameters[position]);
        broadcast(node.type());
        keepForAllParts(position);
      }
    }
    return next;
  }

  private boolean usedAsValue(int position) {
    for (Node user : kernel.nodes()) {
      boolean access = user.op() == Op.LOAD || user.op() == Op.STORE;
      int last = user.operands().lastIndexOf(position);
      if (user.op() != Op.ACCUMULATOR && last >= (access ? 2 : 0)) {
        return true;
      }
    }
    return false;
  }

  private void writePart() {
    for (int position = 0; position < parameters.length; position++) {
      Node node = node(position);
      switch (node.op()) {
        case INVARIANT, ARRAY, NO_OFFSET, ACCUMULATOR -> {}
        case STORE -> compute(node);
        case UPDATE -> {
          push(node, 1);
          code.store(registerType(node), registers[part][node.operand(0)]);
        }
        default -> {
          compute(node);
          if (part == 0) {
            keepForAllParts(position);
          } else {
            code.store(registerType(node), registers[part][position]);
          }
        }
      }
    }
  }

  private void keepForAllParts(int position) {
    int slot = code.keep(registerType(node(position)));
    for (int[] ofPart : registers) {
      ofPart[position] = slot;
    }
  }

  /** Brings the accumulators of the next trip's parts to the front. A block makes a full turn. */
  private void rotate(int position) {
    char type = registerType(node(position));
    for (int p = 0; p < parts; p++) {
      code.load(type, registers[(p + partsPerTrip) % parts][position]);
    }
    for (int p = parts - 1; p >= 0; p--) {
      code.store(type, registers[p][position]);
    }
  }

  /** Pushes the bits of an accumulator's total, added up in one order whatever the width. */
  private void fold(int position) {
    Node node = node(position);
    Op op = Op.combining(node.operator());
    char register = registerType(node);
    for (int half = parts / 2; half > 0; half /= 2) {
      for (int p = 0; p < half; p++) {
        code.load(register, registers[p][position]).load(register, registers[p + half][position]);
        combine(op, node.type());
        code.store(register, registers[p][position]);
      }
    }
    List<Integer> lanes = new ArrayList<>();
    for (int lane = 0; lane < width; lane++) {
      code.load(register, registers[0][position]);
      extract(node.type(), lane);
      lanes.add(code.keep(node.type()));
    }
    for (int half = width / 2; half > 0; half /= 2) {
      for (int lane = 0; lane < half; lane++) {
        code.load(node.type(), lanes.get(lane)).load(node.type(), lanes.get(lane + half));
        code.apply(op, node.type()).store(node.type(), lanes.get(lane));
      }
    }
    code.load(node.type(), lanes.get(0)).toBits(node.type());
  }

  protected final Node node(int position) {
    return kernel.nodes().get(position);
  }

  protected final char operandType(Node node, int operand) {
    return node(node.operand(operand)).type();
  }

  /** Pushes the register of one of a node's operands. */
  protected final void push(Node node, int operand) {
    int position = node.operand(operand);
    code.load(registerType(node(position)), registers[part][position]);
  }

  /** Pushes the counter of the current part's first lane. */
  protected final void pushCounter() {
    code.load('I', COUNTER).push(part * width).op(IADD);
  }

  /** Pushes the array and the first index of a load or store. */
  protected final void pushAddress(Node access) {
    code.load(OBJECT, parameters[access.operand(0)]).load('I', COUNTER);
    if (node(access.operand(1)).op() != Op.NO_OFFSET) {
      code.load('I', parameters[access.operand(1)]).op(IADD);
    }
    // With the constant last, C2 merges the range checks of the parts.
    code.push(part * width).op(IADD);
  }
}
