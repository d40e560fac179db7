package omp.agent.simd.late;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import omp.agent.simd.Code;
import omp.agent.simd.Kernel;
import omp.agent.simd.Kernel.Node;
import omp.agent.simd.Op;
import omp.agent.simd.Types;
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
 */
abstract class KernelWriter {
  static final String METHOD = "run";
  static final char OBJECT = 'L';
  private static final int COUNTER = 0;
  private static final int TO = 1;

  final Kernel kernel;
  final int width;
  final Code code;

  private final MethodNode method;
  private final int parts;

  /** The slot of each parameter, by the position of its node. */
  private final int[] parameters;

  /** The slot of each node's register, by part and position. */
  private final int[][] registers;

  private int part;

  KernelWriter(Kernel kernel, int width) {
    this.kernel = kernel;
    this.width = width;
    this.parts = kernel.rounds() ? kernel.lanes() / width : 1;
    this.method = new MethodNode(ACC_STATIC, METHOD, kernel.descriptor(), null, null);
    this.code = new Code(method);
    this.parameters = new int[kernel.nodes().size()];
    this.registers = new int[parts][parameters.length];
  }

  /** The type of the local that holds the node's register. */
  abstract char registerType(Node node);

  /** Pushes a register whose lanes all hold the scalar that {@code scalar} pushes. */
  abstract void broadcast(char type, Runnable scalar);

  /** Pushes the register of a node that is computed in the loop, or carries out a store. */
  abstract void compute(Node node);

  /** Pops two registers, and pushes the result of the operation. */
  abstract void combine(Op op, char type);

  /** Pops a register, and pushes one of its lanes. */
  abstract void extract(char type, int lane);

  final byte[] write() {
    int more = prepare();
    LabelNode head = new LabelNode();
    LabelNode exit = new LabelNode();
    code.add(head).load('I', COUNTER).load('I', TO).jump(IF_ICMPGE, exit);
    for (part = 0; part < parts; part++) {
      writePart();
    }
    code.add(new IincInsnNode(COUNTER, parts * width)).jump(GOTO, head).add(exit);
    List<Node> updates = kernel.all(Op.UPDATE);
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
    method.instructions = code.op(LRETURN).instructions();
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    writer.visit(V17, ACC_FINAL, "omp/agent/simd/late/HotKernel", null, "java/lang/Object", null);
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
      int parameter = parameters[position];
      for (int p = 0; p < parts; p++) {
        if (node.op() == Op.ACCUMULATOR) {
          broadcast(node.type(), () -> code.push(Types.identity(node.operator(), node.type())));
          registers[p][position] = code.keep(registerType(node));
        } else if (node.op() == Op.INVARIANT && p > 0) {
          registers[p][position] = registers[0][position];
        } else if (node.op() == Op.INVARIANT && usedAsValue(position)) {
          broadcast(node.type(), () -> code.load(node.type(), parameter));
          registers[p][position] = code.keep(registerType(node));
        }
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
          registers[part][position] = code.keep(registerType(node));
        }
      }
    }
  }

  /** Pushes the bits of an accumulator's total, added up in the order of {@code Lanes.fold}. */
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

  final Node node(int position) {
    return kernel.nodes().get(position);
  }

  final char operandType(Node node, int operand) {
    return node(node.operand(operand)).type();
  }

  /** Pushes the register of one of a node's operands. */
  final void push(Node node, int operand) {
    int position = node.operand(operand);
    code.load(registerType(node(position)), registers[part][position]);
  }

  /** Pushes the counter of the current part's first lane. */
  final void pushCounter() {
    code.load('I', COUNTER).push(part * width).op(IADD);
  }

  /** Pushes the array and the first index of a load or store. */
  final void pushAddress(Node access) {
    code.load(OBJECT, parameters[access.operand(0)]);
    pushCounter();
    if (node(access.operand(1)).op() != Op.NO_OFFSET) {
      code.load('I', parameters[access.operand(1)]).op(IADD);
    }
  }
}
