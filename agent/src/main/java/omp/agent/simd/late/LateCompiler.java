package omp.agent.simd.late;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import omp.agent.simd.Kernel;
import omp.agent.simd.KernelWriter;
import omp.agent.simd.Op;
import omp.internal.simd.KernelCompiler;
import omp.internal.simd.VectorSite;
import org.jspecify.annotations.Nullable;

/** Makes a kernel's vector code, and hands it over if it proves fast here. */
public final class LateCompiler implements KernelCompiler {
  @Override
  public @Nullable MethodHandle compile(String text) throws InterruptedException {
    Kernel kernel = Kernel.parse(text);
    if (!suitsVectors(kernel) || !WarmUp.canMeasure()) {
      return null;
    }
    MethodHandle vectors = define(new VectorWriter(kernel, VectorModule.BITS), kernel);
    return new WarmUp(kernel, vectors).untilFreeOfAllocation() ? vectors : null;
  }

  /** A masked store allocates only on mixed masks, which a warm-up cannot be sure to produce. */
  private static boolean suitsVectors(Kernel kernel) {
    boolean masked = kernel.all(Op.STORE).stream().anyMatch(store -> store.operands().size() > 3);
    boolean fastMasks = Runtime.version().feature() >= 21 && VectorModule.BITS >= 256;
    return VectorModule.BITS >= 128 && (!masked || fastMasks);
  }

  static MethodHandle define(KernelWriter writer, Kernel kernel) {
    byte[] code = writer.write("omp/agent/simd/late/VectorKernel");
    MethodType type = MethodType.fromMethodDescriptorString(kernel.descriptor(), null);
    return VectorSite.define(MethodHandles.lookup(), code, type);
  }
}
