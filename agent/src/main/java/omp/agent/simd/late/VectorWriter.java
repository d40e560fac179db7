package omp.agent.simd.late;

import static org.objectweb.asm.Opcodes.*;

import java.util.Locale;
import omp.agent.simd.Kernel;
import omp.agent.simd.Kernel.Node;
import omp.agent.simd.KernelWriter;
import omp.agent.simd.Op;
import omp.agent.simd.Types;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * A kernel in the Vector API. Every register has the same number of lanes: as many as the machine
 * holds of the kernel's widest type.
 */
final class VectorWriter extends KernelWriter {
  private static final String API = "jdk/incubator/vector/";
  private static final String OPERATORS = API + "VectorOperators";
  private static final String MASK = API + "VectorMask";
  private static final String ANY = API + "Vector";
  private static final String SPECIES = of(API + "VectorSpecies");

  VectorWriter(Kernel kernel, int machineBits) {
    super(kernel, width(kernel, machineBits));
  }

  private static int width(Kernel kernel, int machineBits) {
    int widest = kernel.slotsPerLane() * Integer.SIZE;
    return Math.min(kernel.lanes(), Math.min(machineBits, 512) / widest);
  }

  @Override
  protected char registerType(Node node) {
    return OBJECT;
  }

  @Override
  protected void broadcast(char type) {
    int scalar = code.keep(type);
    pushSpecies(type);
    code.load(type, scalar);
    code.callStatic(vector(type), "broadcast", "(" + SPECIES + type + ")" + of(vector(type)));
    pinVector(type);
  }

  @Override
  protected void combine(Op op, char type) {
    int right = code.keep(OBJECT);
    boolean associative = op != Op.SUB && op != Op.DIV && !op.name().contains("SH");
    pushOperator(op.name(), associative ? "Associative" : "Binary");
    code.load(OBJECT, right);
    call(type, "lanewise", of(OPERATORS + "$Binary") + of(ANY));
  }

  @Override
  protected void extract(char type, int lane) {
    code.push(lane).call(vector(type), "lane", "(I)" + type);
  }

  @Override
  protected void compute(Node node) {
    char type = node.type();
    switch (node.op()) {
      case COUNTER -> {
        pushCounter();
        broadcast('I');
        code.op(ICONST_1);
        call('I', "addIndex", "I");
      }
      case LOAD -> {
        pushSpecies(type);
        pushAddress(node);
        code.callStatic(
            vector(type), "fromArray", "(" + SPECIES + "[" + type + "I)" + of(vector(type)));
        pinVector(type);
      }
      case STORE -> store(node);
      case NEG, ABS, SQRT -> {
        push(node, 0);
        call(type, node.op().name().toLowerCase(Locale.ROOT), "");
      }
      case FMA -> {
        push(node, 0);
        push(node, 1);
        push(node, 2);
        call(type, "fma", of(ANY) + of(ANY));
      }
      case CONVERT -> {
        push(node, 0);
        convert(operandType(node, 0), type);
      }
      case EQ, LT, LE -> {
        push(node, 0);
        compare(node.op().name(), type, () -> push(node, 1));
      }
      case NOT -> {
        push(node, 0);
        code.call(MASK, "not", "()" + of(MASK));
        pinMask(type);
      }
      case BOTH, EITHER -> {
        push(node, 0);
        pushMask(node, 1);
        code.call(MASK, node.op() == Op.BOTH ? "and" : "or", "(" + of(MASK) + ")" + of(MASK));
        pinMask(type);
      }
      case SELECT -> {
        push(node, 2);
        push(node, 1);
        pushMask(node, 0);
        call(type, "blend", of(ANY) + of(MASK));
      }
      default -> {
        push(node, 0);
        push(node, 1);
        combine(node.op(), type);
      }
    }
  }

  private void store(Node node) {
    boolean masked = node.operands().size() > 3;
    push(node, 2);
    pushAddress(node);
    if (masked) {
      pushMask(node, 3);
    }
    String parameters = "[" + node.type() + "I" + (masked ? of(MASK) : "");
    code.call(vector(node.type()), "intoArray", "(" + parameters + ")V");
  }

  private void compare(String relation, char type, Runnable right) {
    pushOperator(relation, "Comparison");
    right.run();
    String parameters = of(OPERATORS + "$Comparison") + of(ANY);
    code.call(vector(type), "compare", "(" + parameters + ")" + of(MASK));
    pinMask(type);
  }

  /** Pushes an operand that is a mask, as a mask of the node's own type. */
  private void pushMask(Node node, int operand) {
    char from = operandType(node, operand);
    char to = node.type();
    if (from == to) {
      push(node, operand);
      return;
    }
    // JDK 17 has no instructions for VectorMask.cast, nor for floating point to integer: the mask
    // travels as integer lanes that are all zeros or have their lowest bit set.
    char integral = bits(from) == Long.SIZE ? 'J' : 'I';
    pushZeros(from);
    code.push(1L).fromBits(from);
    broadcast(from);
    push(node, operand);
    call(from, "blend", of(ANY) + of(MASK));
    String view = integral == 'J' ? "reinterpretAsLongs" : "reinterpretAsInts";
    code.call(vector(from), view, "()" + of(vector(integral)));
    pinVector(integral);
    convert(integral, to);
    compare("GT", to, () -> pushZeros(to));
  }

  private void pushZeros(char type) {
    code.push(0).convert('I', type);
    broadcast(type);
  }

  private void convert(char from, char to) {
    if (from != to) {
      pushOperator((from + "2" + to).replace('J', 'L'), "Conversion");
      pushSpecies(to);
      String parameters = of(OPERATORS + "$Conversion") + SPECIES + "I";
      code.op(ICONST_0).call(vector(from), "convertShape", "(" + parameters + ")" + of(ANY));
      pinVector(to);
    }
  }

  /** Calls a method that returns a vector of the receiver's type. */
  private void call(char type, String name, String parameters) {
    code.call(vector(type), name, "(" + parameters + ")" + of(vector(type)));
    pinVector(type);
  }

  private void pinVector(char type) {
    pin(type, "vectorType", vector(type));
  }

  private void pinMask(char type) {
    pin(type, "maskType", MASK);
  }

  /**
   * Tells C2 the exact class of the value on the stack. Otherwise it goes by the type profile of
   * the API's own methods, and stops making vector instructions once they have seen two widths.
   */
  private void pin(char type, String classOfSpecies, String publicType) {
    pushSpecies(type);
    code.add(
        new MethodInsnNode(
            INVOKEINTERFACE, API + "VectorSpecies", classOfSpecies, "()Ljava/lang/Class;"));
    code.op(SWAP).call("java/lang/Class", "cast", "(Ljava/lang/Object;)Ljava/lang/Object;");
    code.add(new TypeInsnNode(CHECKCAST, publicType));
  }

  private void pushSpecies(char type) {
    code.add(new FieldInsnNode(GETSTATIC, vector(type), "SPECIES_" + width * bits(type), SPECIES));
  }

  private void pushOperator(String name, String kind) {
    code.add(new FieldInsnNode(GETSTATIC, OPERATORS, name, of(OPERATORS + "$" + kind)));
  }

  private static int bits(char type) {
    return Types.size(type) * Integer.SIZE;
  }

  private static String vector(char type) {
    return API
        + switch (type) {
          case 'D' -> "DoubleVector";
          case 'F' -> "FloatVector";
          case 'J' -> "LongVector";
          default -> "IntVector";
        };
  }

  private static String of(String internalName) {
    return "L" + internalName + ";";
  }
}
