package omp.agent.simd.late;

import com.sun.management.ThreadMXBean;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import omp.agent.simd.Kernel;
import omp.agent.simd.Op;

/**
 * Runs a kernel on arrays of its own until the JIT compiler has dealt with it. Vector code that C2
 * has turned into vector instructions allocates nothing, and any other allocates at every step, so
 * the thread's allocation count tells them apart whatever the load on the machine.
 */
final class WarmUp {
  /** Short calls of several lengths, so that the profile shows a loop that sometimes repeats. */
  private static final int MOST_BLOCKS = 4;

  private static final int CALLS_PER_ROUND = 200;

  /** Enough to pass the thresholds of both compilers. */
  private static final int EAGER_ROUNDS = 40;

  private static final int PATIENT_ROUNDS = 140;

  private final int lanes;
  private final MethodHandle call;
  private final List<Object> arrays = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom(1);

  WarmUp(Kernel kernel, MethodHandle code) {
    lanes = kernel.lanes();
    List<Object> arguments = new ArrayList<>();
    for (Class<?> type : code.type().dropParameterTypes(0, 2).parameterList()) {
      if (type.isArray()) {
        int length = MOST_BLOCKS * lanes + kernel.all(Op.UPDATE).size() + 1;
        arrays.add(Array.newInstance(type.componentType(), length));
      }
      // One serves as an offset and as a number of any type.
      arguments.add(type.isArray() ? arrays.get(arrays.size() - 1) : 1);
    }
    call = MethodHandles.insertArguments(code, 2, arguments.toArray());
  }

  static boolean canMeasure() {
    return ModuleLayer.boot().findModule("jdk.management").isPresent()
        && ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads
        && threads.isThreadAllocatedMemorySupported()
        && threads.isThreadAllocatedMemoryEnabled();
  }

  /** Returns whether the code stopped allocating within about ten seconds. */
  boolean untilFreeOfAllocation() throws InterruptedException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (int round = -EAGER_ROUNDS; round < PATIENT_ROUNDS; round++) {
      shuffle();
      long before = threads.getCurrentThreadAllocatedBytes();
      callRepeatedly();
      if (threads.getCurrentThreadAllocatedBytes() - before < CALLS_PER_ROUND) {
        return true;
      }
      Thread.sleep(Math.max(0, round));
    }
    return false;
  }

  /** Now and then all elements are equal, so that masks are full, empty and mixed. */
  private void shuffle() {
    for (Object array : arrays) {
      int spread = random.nextInt(3) * 2;
      for (int i = 0; i < Array.getLength(array); i++) {
        Array.setInt(array, i, 1 + random.nextInt(-spread, spread + 1));
      }
    }
  }

  private void callRepeatedly() {
    try {
      for (int i = 0; i < CALLS_PER_ROUND; i++) {
        long unused = (long) call.invokeExact(0, (i % MOST_BLOCKS + 1) * lanes);
      }
    } catch (Throwable e) {
      throw new IllegalStateException("a kernel failed on valid input", e);
    }
  }
}
