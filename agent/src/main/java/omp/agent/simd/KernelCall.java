package omp.agent.simd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.objectweb.asm.Opcodes.*;

import java.util.List;
import omp.internal.link.Lowered;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;

/**
 * The code in front of the scalar loop.
 *
 * <pre>
 * end = Lanes.end(i, stop, ...); if (end == i || !guards) goto scalar;
 * do {
 *   to = Lanes.strip(i, end);
 *   kernel = invokedynamic(to - i);
 *   if (kernel == null) goto scalar;
 *   s += kernel.invokeExact(i, to, invariants...);
 *   i = to;
 * } while (i &lt; end);
 * scalar:
 * </pre>
 *
 * A loop with a floating-point reduction always gets a kernel: at first a scalar one, whose class
 * file is an argument of the call site. That adds in just the vectors' order, so the moment at
 * which they take over changes no bit of the result.
 */
final class KernelCall {
  private static final String SITE = "omp/internal/simd/VectorSite";
  private static final String HANDLE = "java/lang/invoke/MethodHandle";
  private static final Handle BOOTSTRAP =
      new Handle(
          H_INVOKESTATIC,
          SITE,
          "link",
          "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
              + "ILjava/lang/String;ILjava/lang/invoke/MethodType;Ljava/lang/String;)"
              + "Ljava/lang/invoke/CallSite;",
          false);

  /** Fewer iterations do not repay the guards, the call and the fold. */
  private static final int SHORTEST = 32;

  /** The JVM never compiles a method of more bytes. */
  private static final int LARGEST_KERNEL = 8000;

  /** In instructions; about half of those bytes. Guards grow with the square of the stores. */
  private static final int LONGEST_GUARDS = 2000;

  private final SimdLoop loop;
  private final Plan plan;
  private final Code code;
  private final LabelNode scalar = new LabelNode();
  private final Guards guards;

  KernelCall(SimdLoop loop, Plan plan) {
    this.loop = loop;
    this.plan = plan;
    this.code = new Code(loop.method());
    this.guards = new Guards(loop, plan, code, scalar);
  }

  void insert() {
    Kernel kernel = plan.kernel;
    // Variables that outlive the loop get their values from a last, scalar iteration.
    int reserved = loop.kept().isEmpty() ? 0 : 1;
    counter().load('I', loop.stop()).push(kernel.lanes()).push(reserved).push(SHORTEST);
    int end = code.callStatic(Guards.LANES, "end", "(IIIII)I").keep('I');
    counter().load('I', end).jump(IF_ICMPEQ, scalar);
    guards.emit();
    if (code.instructions().size() > LONGEST_GUARDS) {
      throw new NotVectorisable("it has too many accesses to check for overlap");
    }

    LabelNode strip = new LabelNode();
    code.add(strip);
    int to = counter().load('I', end).callStatic(Guards.LANES, "strip", "(II)I").keep('I');
    code.load('I', to).load('I', loop.counter()).op(ISUB).add(callSite(kernel));
    int handle = code.keep(Types.REFERENCE);
    code.load(Types.REFERENCE, handle).jump(IFNULL, scalar);
    call(handle, to);
    counter().load('I', end).jump(IF_ICMPLT, strip).add(scalar);
    loop.method().instructions.insert(loop.start(), code.instructions());
    loop.method().maxStack += Type.getArgumentsAndReturnSizes(kernel.descriptor()) >> 2;
  }

  private static InvokeDynamicInsnNode callSite(Kernel kernel) {
    byte[] cold = kernel.rounds() ? new ScalarWriter(kernel).write(SITE + "$Kernel") : new byte[0];
    if (cold.length > LARGEST_KERNEL) {
      throw new NotVectorisable("it is too long");
    }
    return new InvokeDynamicInsnNode(
        "simd",
        "(I)L" + HANDLE + ";",
        BOOTSTRAP,
        Lowered.FORMAT,
        kernel.text(),
        kernel.cost(),
        Type.getMethodType(kernel.descriptor()),
        new String(cold, ISO_8859_1));
  }

  private void call(int handle, int to) {
    List<Accumulator> reductions = loop.reductions();
    code.load(Types.REFERENCE, handle);
    counter().load('I', to);
    for (Expr argument : plan.arguments) {
      guards.push(argument);
    }
    int more = -1;
    if (reductions.size() > 1) {
      code.push(reductions.size() - 1).add(new IntInsnNode(NEWARRAY, T_LONG));
      more = code.op(DUP).keep(Types.REFERENCE);
    }
    int first = code.call(HANDLE, "invokeExact", plan.kernel.descriptor()).keep('J');
    for (int i = 0; i < reductions.size(); i++) {
      Accumulator reduction = reductions.get(i);
      code.load(reduction.descriptor(), reduction.slot());
      if (i == 0) {
        code.load('J', first);
      } else {
        code.load(Types.REFERENCE, more).push(i - 1).op(LALOAD);
      }
      combineBits(reduction);
    }
    code.load('I', to).store('I', loop.counter());
  }

  /** Pops the bits of a partial result and the value so far, and stores their combination. */
  private void combineBits(Accumulator reduction) {
    char type = reduction.descriptor();
    code.fromBits(type).apply(Op.combining(reduction.operator()), type);
    code.store(type, reduction.slot());
  }

  private Code counter() {
    return code.load('I', loop.counter());
  }
}
