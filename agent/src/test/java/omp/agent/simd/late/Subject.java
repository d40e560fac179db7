package omp.agent.simd.late;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.ISTORE;

import java.io.IOException;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import omp.agent.simd.Accumulator;
import omp.agent.simd.Kernel;
import omp.agent.simd.ScalarWriter;
import omp.agent.simd.SimdLoop;
import omp.agent.simd.Vectoriser;
import omp.internal.reduce.Operator;
import omp.internal.simd.VectorSite;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * One loop body, compiled as it stands and through the vectoriser. It may use the variables of
 * {@link Inputs}, the reductions of {@link #REDUCTIONS}, and {@code last}, which outlives the loop.
 */
@SuppressWarnings("ArrayRecordComponent")
record Subject(String body, Method serial, Method vectorised, String report, Object[] link) {
  private static final Map<String, Operator> REDUCTIONS =
      Map.of(
          "sum", Operator.SUM,
          "sum2", Operator.SUM,
          "fsum", Operator.SUM,
          "product", Operator.PRODUCT,
          "high", Operator.MAX,
          "flow", Operator.MIN,
          "count", Operator.SUM,
          "least", Operator.MIN,
          "total", Operator.SUM,
          "parity", Operator.BIT_XOR);

  private static final Map<CallSite, MethodHandle> COLD_TARGETS = new HashMap<>();

  private static final String METHOD =
      """
      public static Object[] loop%d(int from, int stop, double[] a, double[] b, double[] c,
          float[] f, float[] g, int[] p, int[] q, long[] u, long[] v, double[][] m, int k, double x) {
        double sum = 3, sum2 = 5, product = 2, high = -100, last = -1;
        float fsum = 7, flow = 100;
        int count = 1, least = 100;
        long total = 9, parity = 4;
        String thrown = "";
        try {
          for (int i = from; i < stop; i++) { %s }
        } catch (RuntimeException e) {
          thrown = e.getClass().getName();
        }
        return new Object[] {sum, sum2, product, high, last, fsum, flow, count, least, total, parity,
            thrown, a, b, c, f, g, p, q, u, v, m};
      }
      """;

  static List<Subject> compile(Path folder, int safelen, List<String> bodies) throws IOException {
    String methods =
        IntStream.range(0, bodies.size())
            .mapToObj(i -> METHOD.formatted(i, bodies.get(i)))
            .collect(Collectors.joining());
    String fields = "static double scale = 2; static volatile double changing = 1;";
    Path source = folder.resolve("Loops.java");
    Files.writeString(source, "public class Loops {" + fields + methods + "}");
    assertEquals(
        0,
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-g", "-proc:none", "" + source));
    byte[] original = Files.readAllBytes(folder.resolve("Loops.class"));
    ClassNode type = new ClassNode();
    new ClassReader(original).accept(type, ClassReader.SKIP_FRAMES);
    List<MethodNode> loops = type.methods.stream().filter(m -> m.name.startsWith("loop")).toList();
    List<String> reports = loops.stream().map(m -> Vectoriser.apply(find(m, safelen))).toList();
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    type.accept(writer);
    Class<?> serial = new Loader().define(original);
    Class<?> vectorised = new Loader().define(writer.toByteArray());
    List<Subject> subjects = new ArrayList<>();
    for (int i = 0; i < bodies.size(); i++) {
      MethodNode loop = loops.get(i);
      subjects.add(
          new Subject(
              bodies.get(i),
              method(serial, loop),
              method(vectorised, loop),
              reports.get(i),
              link(loop)));
    }
    return subjects;
  }

  /** Returns the text of the kernel, which is empty if the loop has none. */
  String kernel() {
    return link.length == 0 ? "" : (String) link[1];
  }

  /** Makes the loop call this code from now on; null makes it do as when cold. */
  void install(MethodHandle code) throws ReflectiveOperationException {
    MethodType type = MethodType.fromMethodDescriptorString(link[3].toString(), null);
    CallSite site = VectorSite.link(null, "simd", null, 1, kernel(), 1, type, (String) link[4]);
    MethodHandle cold = COLD_TARGETS.computeIfAbsent(site, CallSite::getTarget);
    site.setTarget(VectorSite.always(code != null ? code : (MethodHandle) call(cold)));
  }

  private static Object call(MethodHandle target) {
    try {
      return target.invoke(0);
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  /** Returns every form that the kernel can take on some machine. */
  List<MethodHandle> forms() {
    Kernel parsed = Kernel.parse(kernel());
    List<MethodHandle> forms = new ArrayList<>();
    forms.add(LateCompiler.define(new ScalarWriter(parsed), parsed));
    for (int bits = 128; bits <= 512 && VectorModule.BITS > 0; bits *= 2) {
      forms.add(LateCompiler.define(new VectorWriter(parsed, bits), parsed));
    }
    return forms;
  }

  private static SimdLoop find(MethodNode method, int safelen) {
    JumpInsnNode test =
        (JumpInsnNode)
            Arrays.stream(method.instructions.toArray())
                .filter(insn -> insn.getOpcode() == IF_ICMPGE)
                .findFirst()
                .orElseThrow();
    AbstractInsnNode back = test.label;
    while (back.getOpcode() != GOTO) {
      back = back.getPrevious();
    }
    LabelNode start = new LabelNode();
    LabelNode body = new LabelNode();
    LabelNode next = new LabelNode();
    method.instructions.insertBefore(((JumpInsnNode) back).label, start);
    method.instructions.insert(test, body);
    method.instructions.insertBefore(back.getPrevious(), next);
    Set<Integer> written =
        Arrays.stream(method.instructions.toArray())
            .dropWhile(insn -> insn != body)
            .takeWhile(insn -> insn != next)
            .map(Subject::writtenSlot)
            .collect(Collectors.toSet());
    List<Accumulator> reductions = new ArrayList<>();
    Set<Integer> kept = Set.of();
    int counter = -1;
    for (LocalVariableNode local : method.localVariables) {
      if (REDUCTIONS.containsKey(local.name) && written.contains(local.index)) {
        reductions.add(
            new Accumulator(local.index, Type.getType(local.desc), REDUCTIONS.get(local.name)));
      } else if (local.name.equals("last") && written.contains(local.index)) {
        kept = Set.of(local.index);
      } else if (local.name.equals("i")) {
        counter = local.index;
      }
    }
    return new SimdLoop(
        "Loops",
        method,
        start,
        body,
        next,
        test.label,
        counter,
        1,
        reductions,
        kept,
        safelen,
        field -> !field.name.equals("changing"));
  }

  private static int writtenSlot(AbstractInsnNode insn) {
    if (insn instanceof VarInsnNode local && insn.getOpcode() >= ISTORE) {
      return local.var;
    }
    return insn instanceof IincInsnNode increment ? increment.var : -1;
  }

  private static Object[] link(MethodNode method) {
    for (AbstractInsnNode insn : method.instructions) {
      if (insn instanceof InvokeDynamicInsnNode call && call.name.equals("simd")) {
        return call.bsmArgs;
      }
    }
    return new Object[0];
  }

  private static Method method(Class<?> type, MethodNode loop) {
    return Arrays.stream(type.getMethods())
        .filter(m -> m.getName().equals(loop.name))
        .findAny()
        .orElseThrow();
  }

  private static final class Loader extends ClassLoader {
    Loader() {
      super(Subject.class.getClassLoader());
    }

    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }
}
