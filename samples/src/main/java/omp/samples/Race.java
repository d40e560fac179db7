package omp.samples;

import java.util.Locale;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import omp.Omp;

/** Times a serial and a parallel form of one computation, and checks that they agree. */
final class Race {
  /** The first rounds include the JIT compiler's work, so the best is what counts. */
  private static final int ROUNDS = 3;

  private Race() {}

  /** Returns the parallel result, which must equal the serial one in every bit. */
  static <T> T run(Supplier<T> serial, Supplier<T> parallel) {
    return run(serial, parallel, Objects::deepEquals);
  }

  static <T> T run(Supplier<T> serial, Supplier<T> parallel, BiPredicate<T, T> agree) {
    double serialSeconds = Double.POSITIVE_INFINITY;
    double parallelSeconds = Double.POSITIVE_INFINITY;
    for (int round = 1; ; round++) {
      double start = Omp.getWtime();
      T expected = serial.get();
      double middle = Omp.getWtime();
      T actual = parallel.get();
      parallelSeconds = Math.min(parallelSeconds, Omp.getWtime() - middle);
      serialSeconds = Math.min(serialSeconds, middle - start);
      if (!agree.test(expected, actual)) {
        throw new IllegalStateException("the parallel result differs from the serial one");
      }
      if (round == ROUNDS) {
        System.out.printf(
            Locale.ROOT,
            "serial %.0f ms, %d threads %.0f ms, speed-up %.2fx; the results agree%n",
            serialSeconds * 1e3,
            Omp.getMaxThreads(),
            parallelSeconds * 1e3,
            serialSeconds / parallelSeconds);
        return actual;
      }
    }
  }
}
