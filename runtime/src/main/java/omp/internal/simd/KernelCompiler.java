package omp.internal.simd;

import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** Generates the code of kernels. The implementation sits beside ASM, in the agent. */
public interface KernelCompiler {
  /**
   * Returns the kernel's code once the JIT compiler has made it fast, or null if the loop is better
   * off without. Blocks for up to some seconds.
   */
  @Nullable MethodHandle compile(String kernel) throws InterruptedException;
}
