package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import omp.Omp;
import org.junit.jupiter.api.Test;

class PrimesTest {
  @Test
  void aTeamCountsWhatOneThreadDoes() {
    Omp.setNumThreads(1);
    int serial = Primes.countBelow(2_000_000, new HashSet<>());

    Set<Thread> team = ConcurrentHashMap.newKeySet();
    Omp.setNumThreads(2);
    assertEquals(serial, Primes.countBelow(2_000_000, team));
    assertEquals(2, team.size());
  }
}
