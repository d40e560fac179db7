package omp.agent.simd;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import omp.internal.link.Lowered;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;

/**
 * The code in front of the scalar loop.
 *
 * <pre>
 * end = Lanes.end(i, stop, ...); if (end == i || !guards) goto scalar;
 * do {
 *   to = Lanes.strip(i, end);
 *   kernel = site.kernel(to - i);
 *   if (kernel != null) { s += kernel.invokeExact(i, to, invariants...); i = to; }
 *   else if (no floating-point reduction) goto scalar;
 *   else {
 *     outer = s; lanes = identities;
 *     for (k = 0; i &lt; to; i++, k = (k + 1) % 16) { s = lanes[k]; BODY; lanes[k] = s; }
 *     s = outer + fold(lanes);
 *   }
 * } while (i &lt; end);
 * scalar:
 * </pre>
 *
 * The last branch adds in just the kernel's order, so the moment at which the kernel becomes ready
 * changes no bit of the result.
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
              + "ILjava/lang/String;)Ljava/lang/invoke/CallSite;",
          false);

  /** Fewer iterations do not repay the guards, the call and the fold. */
  private static final int SHORTEST = 32;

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

    LabelNode strip = new LabelNode();
    LabelNode cold = kernel.rounds() ? new LabelNode() : scalar;
    LabelNode done = new LabelNode();
    code.add(strip);
    int to = counter().load('I', end).callStatic(Guards.LANES, "strip", "(II)I").keep('I');
    code.add(
        new InvokeDynamicInsnNode(
            "simd", "()L" + SITE + ";", BOOTSTRAP, Lowered.FORMAT, kernel.text()));
    code.load('I', to).load('I', loop.counter()).op(ISUB);
    int handle = code.call(SITE, "kernel", "(I)L" + HANDLE + ";").keep(Types.REFERENCE);
    code.load(Types.REFERENCE, handle).jump(IFNULL, cold);
    call(handle, to);
    if (kernel.rounds()) {
      code.jump(GOTO, done).add(cold);
      imitate(to);
    }
    code.add(done);
    counter().load('I', end).jump(IF_ICMPLT, strip).add(scalar);
    loop.method().instructions.insert(loop.start(), code.instructions());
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

  /** Runs a copy of the body, with each floating-point reduction spread over an array of lanes. */
  private void imitate(int to) {
    List<Accumulator> floating = new ArrayList<>();
    for (Accumulator reduction : loop.reductions()) {
      if (reduction.floating()) {
        floating.add(reduction);
      }
    }
    int[] outer = new int[floating.size()];
    int[] array = new int[floating.size()];
    for (int i = 0; i < outer.length; i++) {
      Accumulator reduction = floating.get(i);
      char type = reduction.descriptor();
      outer[i] = code.load(type, reduction.slot()).keep(type);
      code.push(Types.identity(reduction.operator(), 'D')).push(plan.kernel.lanes());
      array[i] = code.callStatic(Guards.LANES, "filled", "(DI)[D").keep(Types.REFERENCE);
    }
    int from = counter().keep('I');
    LabelNode iteration = new LabelNode();
    code.add(iteration);
    int lane = counter().load('I', from).op(ISUB).push(plan.kernel.lanes() - 1).op(IAND).keep('I');
    for (int i = 0; i < outer.length; i++) {
      char type = floating.get(i).descriptor();
      code.load(Types.REFERENCE, array[i]).load('I', lane).op(DALOAD);
      code.convert('D', type).store(type, floating.get(i).slot());
    }
    copyBody();
    for (int i = 0; i < outer.length; i++) {
      char type = floating.get(i).descriptor();
      code.load(Types.REFERENCE, array[i]).load('I', lane);
      code.load(type, floating.get(i).slot()).convert(type, 'D').op(DASTORE);
    }
    code.add(new IincInsnNode(loop.counter(), 1));
    counter().load('I', to).jump(IF_ICMPLT, iteration);
    for (int i = 0; i < outer.length; i++) {
      Accumulator reduction = floating.get(i);
      code.load(reduction.descriptor(), outer[i]);
      code.load(Types.REFERENCE, array[i]).push(reduction.operator().ordinal());
      code.op(reduction.descriptor() == 'F' ? ICONST_1 : ICONST_0);
      code.callStatic(Guards.LANES, "fold", "([DIZ)J");
      combineBits(reduction);
    }
  }

  private void copyBody() {
    Map<LabelNode, LabelNode> labels = new HashMap<>();
    AbstractInsnNode after = loop.next().getNext();
    for (AbstractInsnNode insn = loop.body(); insn != after; insn = insn.getNext()) {
      if (insn instanceof LabelNode label) {
        labels.put(label, new LabelNode());
      }
    }
    for (AbstractInsnNode insn = loop.body(); insn != after; insn = insn.getNext()) {
      boolean foreignLine = insn instanceof LineNumberNode line && !labels.containsKey(line.start);
      if (!(insn instanceof FrameNode) && !foreignLine) {
        code.add(insn.clone(labels));
      }
    }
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
