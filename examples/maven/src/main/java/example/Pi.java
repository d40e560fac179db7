package example;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Integrates 4 / (1 + x * x) from 0 to 1. */
public final class Pi {
  private static final int BLOCKS = 1000;
  private static final int STEPS_PER_BLOCK = 200_000;

  private Pi() {}

  /** Returns pi, and adds each thread that took part to the set. */
  static double integrate(Set<Thread> threads) {
    double width = 1.0 / BLOCKS / STEPS_PER_BLOCK;
    double sum = 0;
    //#omp parallel for reduction(+:sum)
    for (int block = 0; block < BLOCKS; block++) {
      threads.add(Thread.currentThread());
      for (int step = 0; step < STEPS_PER_BLOCK; step++) {
        double x = (block * STEPS_PER_BLOCK + step + 0.5) * width;
        sum += 4 / (1 + x * x);
      }
    }
    return sum * width;
  }

  public static void main(String[] args) {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    double pi = integrate(threads);
    System.out.println("pi is " + (float) pi + " on " + threads.size() + " threads");
  }
}
