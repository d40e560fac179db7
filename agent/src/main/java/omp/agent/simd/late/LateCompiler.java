package omp.agent.simd.late;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import omp.agent.simd.Kernel;
import omp.agent.simd.Op;
import omp.internal.simd.KernelCompiler;
import org.jspecify.annotations.Nullable;

/** Chooses a kernel's code: vectors if they prove fast here, else unrolled scalars, else none. */
public final class LateCompiler implements KernelCompiler {
  @Override
  public @Nullable MethodHandle compile(String text) throws InterruptedException {
    Kernel kernel = Kernel.parse(text);
    if (suitsVectors(kernel) && WarmUp.canMeasure()) {
      MethodHandle vectors = define(new VectorWriter(kernel, VectorModule.BITS));
      if (new WarmUp(kernel, vectors).untilFreeOfAllocation()) {
        return vectors;
      }
    }
    if (!kernel.rounds()) {
      return null;
    }
    MethodHandle scalars = define(new ScalarWriter(kernel));
    new WarmUp(kernel, scalars).run();
    return scalars;
  }

  /** A masked store allocates only on mixed masks, which a warm-up cannot be sure to produce. */
  private static boolean suitsVectors(Kernel kernel) {
    boolean masked = kernel.all(Op.STORE).stream().anyMatch(store -> store.operands().size() > 3);
    boolean fastMasks = Runtime.version().feature() >= 21 && VectorModule.BITS >= 256;
    return VectorModule.BITS >= 128 && (!masked || fastMasks);
  }

  static MethodHandle define(KernelWriter writer) {
    try {
      MethodHandles.Lookup hidden = MethodHandles.lookup().defineHiddenClass(writer.write(), true);
      MethodType type = MethodType.fromMethodDescriptorString(writer.kernel.descriptor(), null);
      return hidden.findStatic(hidden.lookupClass(), KernelWriter.METHOD, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot link a kernel", e);
    }
  }
}
