package omp.internal.simd;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import omp.internal.link.Lowered;
import omp.internal.spi.LibraryLoader;
import omp.internal.spi.Log;
import org.jspecify.annotations.Nullable;

/**
 * The state of one kernel, shared by every loop that has it: cold, then being compiled by a
 * background thread, then ready. Loops run scalar code until it is ready, since Vector API code is
 * about a hundred times slower than that until C2 has compiled it.
 */
public final class VectorSite implements Runnable {
  private static final String COMPILER = "omp.agent.simd.late.LateCompiler";

  /** Iterations times characters of the kernel: about the time that compiling it will take. */
  private static final long HOT = 4_000_000_000L;

  /** What setting up and folding the lanes costs a cold loop, in iterations. */
  private static final long CALL = 100;

  private static final int STRIPES = 16;
  private static final int STRIPE_SPACING = 16;
  private static final ConcurrentMap<String, VectorSite> SITES = new ConcurrentHashMap<>();

  private final String text;

  /**
   * The work done so far, counted apart by threads so that they seldom share a cache line. Plain
   * accesses: a lost update only delays the compilation. Null once it has begun.
   */
  private long @Nullable [] heat = new long[(STRIPES + 1) * STRIPE_SPACING];

  /**
   * Written once, by the background thread. It is no constant, so C2 never inlines the kernel into
   * a large caller, where it could run out of budget and box the vectors.
   */
  private volatile @Nullable MethodHandle ready;

  private VectorSite(String text) {
    this.text = text;
  }

  /** The bootstrap of a call site that returns the site of this kernel. */
  public static CallSite link(
      MethodHandles.Lookup caller, String name, MethodType type, int format, String kernel) {
    if (format > Lowered.FORMAT) {
      throw new LinkageError(caller.lookupClass().getName() + " needs a newer omp-agent.jar");
    }
    VectorSite fresh = new VectorSite(kernel);
    VectorSite site = Objects.requireNonNullElse(SITES.putIfAbsent(kernel, fresh), fresh);
    return new ConstantCallSite(MethodHandles.constant(VectorSite.class, site));
  }

  /** Returns the code for the next iterations, or null if the caller has to run them. */
  public @Nullable MethodHandle kernel(int iterations) {
    MethodHandle code = ready;
    if (code == null) {
      count(iterations);
    }
    return code;
  }

  private void count(int iterations) {
    long[] counts = heat;
    if (counts != null) {
      int stripe = ((int) Thread.currentThread().getId() & (STRIPES - 1)) + 1;
      long count = counts[stripe * STRIPE_SPACING] + (iterations + CALL) * text.length();
      counts[stripe * STRIPE_SPACING] = count;
      if (count >= HOT) {
        startCompiling();
      }
    }
  }

  private synchronized void startCompiling() {
    if (heat != null) {
      heat = null;
      Thread thread = new Thread(null, this, "omp-vectoriser", 0, false);
      thread.setDaemon(true);
      thread.setContextClassLoader(null);
      try {
        thread.start();
      } catch (OutOfMemoryError noThread) {
        // The scalar code gives the same result.
      }
    }
  }

  @Override
  public void run() {
    try {
      ClassLoader loader = VectorSite.class.getClassLoader();
      for (LibraryLoader libraries : ServiceLoader.load(LibraryLoader.class, loader)) {
        loader = libraries.loader();
      }
      Class<?> compiler = Class.forName(COMPILER, true, loader);
      ready = ((KernelCompiler) compiler.getConstructor().newInstance()).compile(text);
    } catch (ClassNotFoundException | InterruptedException staysScalar) {
      // The runtime is on its own, or the application is stopping every thread.
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      Log.warnOnce("simd", "simd loops stay scalar, as a kernel could not be compiled: " + e);
    }
  }
}
