package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import omp.Omp;
import org.junit.jupiter.api.Test;

class PiTest {
  @Test
  void twoThreadsFindPi() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Omp.setNumThreads(2);
    assertEquals(Math.PI, Pi.integrate(threads), 1e-7);
    assertEquals(2, threads.size());
  }
}
