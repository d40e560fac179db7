package example;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Counts primes by trial division. Later numbers take longer, so threads take turns. */
public final class Primes {
  private Primes() {}

  /** Returns how many primes are below the limit, and adds each thread that took part to the set. */
  static int countBelow(int limit, Set<Thread> threads) {
    int primes = 0;
    //#omp parallel for schedule(static, 1000) reduction(+:primes)
    for (int n = 2; n < limit; n++) {
      if (isPrime(n)) {
        threads.add(Thread.currentThread());
        primes++;
      }
    }
    return primes;
  }

  private static boolean isPrime(int n) {
    for (int divisor = 2; divisor * divisor <= n; divisor++) {
      if (n % divisor == 0) {
        return false;
      }
    }
    return true;
  }

  public static void main(String[] args) {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    int primes = countBelow(2_000_000, threads);
    System.out.println(primes + " primes on " + threads.size() + " threads");
  }
}
