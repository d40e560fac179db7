import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;

/** One source file that makes many classes. */
public class Nested {
  enum Size { SMALL, LARGE }

  record Range(int end) {}

  public static void main(String[] arguments) {
    Set<Thread> team = ConcurrentHashMap.newKeySet();
    final int small = 10;
    Size size = Size.LARGE;
    Range range = new Range(switch (size) { case SMALL -> small; case LARGE -> 1000; });
    Runnable join = new Runnable() {
      public void run() {
        //#omp parallel
        team.add(Thread.currentThread());
      }
    };
    LongSupplier total = () -> {
      long sum = 0;
      // omp parallel for
      for (int i = 0; i < range.end(); i++) sum += i;
      return sum;
    };
    join.run();
    System.out.println(total.getAsLong() + " on " + team.size());
  }
}
