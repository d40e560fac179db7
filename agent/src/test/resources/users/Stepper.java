import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Is swapped between the two steps of a method that goes on running, and is then called again. */
public class Stepper {
  static final Set<Thread> TEAM = ConcurrentHashMap.newKeySet();

  public static void main(String[] arguments) throws Exception {
    int[] in = new int[1000], out = new int[1000];
    Arrays.fill(in, 1);
    try {
      steps(in, out);
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage().contains("hot swap") ? "refused" : e);
    }
    steps(in, out);
    System.out.println(Arrays.stream(in).sum() + " " + Arrays.stream(out).sum() + " on " + TEAM.size());
  }

  static void steps(int[] in, int[] out) throws Exception {
    for (int step = 0; step < 2; step++) {
      //#omp parallel for
      for (int i = 0; i < 1000; i++) {
        TEAM.add(Thread.currentThread());
        out[i] = 2 * in[i];
      }
      Swapper.swap(Stepper.class);
    }
  }
}
