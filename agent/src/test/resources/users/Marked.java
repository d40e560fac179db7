import static omp.Clause.sum;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import omp.Omp;

public class Marked {
  public static void main(String[] arguments) {
    Set<Thread> team = ConcurrentHashMap.newKeySet();
    long total = 0;
    try (var region = Omp.parallel()) {
      team.add(Thread.currentThread());
      Omp.forLoop(sum(total));
      for (int i = 0; i < 1000; i++) total += i;
    }
    System.out.println(total + " on " + team.size());
  }
}
