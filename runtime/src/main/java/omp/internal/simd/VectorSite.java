package omp.internal.simd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import omp.internal.link.Lowered;
import omp.internal.spi.LibraryLoader;
import omp.internal.spi.Log;
import org.jspecify.annotations.Nullable;

/**
 * The call site that gives a loop the code for its next iterations, or null if the loop has to run
 * them itself. Every loop with the same kernel shares it. While cold it counts the work and returns
 * scalar code, since Vector API code is a hundred times slower until C2 has compiled it. Then a
 * background thread makes the site a constant, and C2 turns the loop's call into a direct one.
 */
public final class VectorSite implements Runnable {
  /** The name of the one method of a kernel's class. */
  public static final String METHOD = "run";

  private static final String COMPILER = "omp.agent.simd.late.LateCompiler";

  /**
   * Iterations times their cost: some tens of milliseconds, a good part of what compiling takes.
   */
  private static final long HOT = 1L << 30;

  /** What a call of a cold kernel costs, in iterations. */
  private static final long CALL = 32;

  private static final int STRIPES = 16;
  private static final int STRIPE_SPACING = 16;
  private static final MethodType TYPE = MethodType.methodType(MethodHandle.class, int.class);
  private static final ConcurrentMap<String, VectorSite> SITES = new ConcurrentHashMap<>();

  private final String text;
  private final int cost;
  private final @Nullable MethodHandle scalars;
  private final MutableCallSite site = new MutableCallSite(TYPE);

  /**
   * The work done so far, counted apart by threads so that they seldom share a cache line. Plain
   * accesses: a lost update only delays the compilation.
   */
  private final long[] heat = new long[(STRIPES + 1) * STRIPE_SPACING];

  /** Guarded by this. */
  private boolean compiling;

  private VectorSite(String text, int cost, @Nullable MethodHandle scalars) {
    this.text = text;
    this.cost = cost;
    this.scalars = scalars;
  }

  /**
   * The bootstrap method.
   *
   * @param cost of one scalar iteration, in additions
   * @param scalarClass the class file of the scalar code, a byte to a character; empty if none
   */
  public static CallSite link(
      MethodHandles.Lookup caller,
      String name,
      MethodType type,
      int format,
      String kernel,
      int cost,
      MethodType kernelType,
      String scalarClass)
      throws ReflectiveOperationException {
    if (format > Lowered.FORMAT) {
      throw new LinkageError(caller.lookupClass().getName() + " needs a newer omp-agent.jar");
    }
    VectorSite known = SITES.get(kernel);
    if (known != null) {
      return known.site;
    }
    MethodHandles.Lookup own = MethodHandles.lookup();
    byte[] code = scalarClass.getBytes(ISO_8859_1);
    VectorSite fresh =
        new VectorSite(kernel, cost, code.length == 0 ? null : define(own, code, kernelType));
    fresh.site.setTarget(own.bind(fresh, "whileCold", TYPE));
    return Objects.requireNonNullElse(SITES.putIfAbsent(kernel, fresh), fresh).site;
  }

  /** Defines a kernel's class in the package of the lookup, and returns its method. */
  public static MethodHandle define(MethodHandles.Lookup host, byte[] code, MethodType type) {
    try {
      MethodHandles.Lookup hidden = host.defineHiddenClass(code, true);
      return hidden.findStatic(hidden.lookupClass(), METHOD, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot link a kernel", e);
    }
  }

  /** Returns a target for a site that gives this code from now on. */
  public static MethodHandle always(@Nullable MethodHandle code) {
    return MethodHandles.dropArguments(
        MethodHandles.constant(MethodHandle.class, code), 0, int.class);
  }

  @Nullable MethodHandle whileCold(int iterations) {
    int stripe = (((int) Thread.currentThread().getId() & (STRIPES - 1)) + 1) * STRIPE_SPACING;
    long before = heat[stripe];
    long after = before + (iterations + CALL) * cost;
    heat[stripe] = after;
    // True at each doubling. A branch that was never taken would cost the loop its compiled code.
    if ((before ^ after) > before) {
      warmer(after);
    }
    return scalars;
  }

  private synchronized void warmer(long work) {
    if (work >= HOT && !compiling) {
      compiling = true;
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
    MethodHandle vectors = compile();
    site.setTarget(always(vectors != null ? vectors : scalars));
  }

  private @Nullable MethodHandle compile() {
    try {
      ClassLoader loader = VectorSite.class.getClassLoader();
      for (LibraryLoader libraries : ServiceLoader.load(LibraryLoader.class, loader)) {
        loader = libraries.loader();
      }
      Class<?> compiler = Class.forName(COMPILER, true, loader);
      return ((KernelCompiler) compiler.getConstructor().newInstance()).compile(text);
    } catch (ClassNotFoundException | InterruptedException staysScalar) {
      // The runtime is on its own, or the application is stopping every thread.
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      Log.warnOnce("simd", "simd loops stay scalar, as a kernel could not be compiled: " + e);
    }
    return null;
  }
}
