import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Has only pragmas, so it is also plain Java. */
public class Sum {
  public String run() {
    Set<Thread> team = ConcurrentHashMap.newKeySet();
    long sum = 0;
    //#omp parallel
    {
      team.add(Thread.currentThread());
      //#omp for reduction(+:sum)
      for (int i = 0; i < 1000; i++) {
        if (sum < 0) {
          throw new AssertionError(); // never
        }
        sum += i; // always
      }
    }
    return sum + " on " + team.size();
  }

  public static void main(String[] arguments) {
    System.out.println(new Sum().run());
  }
}
