import java.util.Arrays;

/**
 * Shows what statistics cost on regions of about 20 microseconds. Run it with and without them:
 *
 * <pre>
 * KMP_STATS=true java -javaagent:omp-agent.jar scripts/MeasuringCost.java [TERMS]
 * </pre>
 *
 * A machine's speed drifts by more than that cost. So each batch of short regions is compared with
 * one long region that follows it and does the same work.
 */
public class MeasuringCost {
  private static final int WARM_UP_REGIONS = 100_000;
  private static final int BATCHES = 300;
  private static final int REGIONS = 50;

  public static void main(String[] arguments) {
    int terms = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 9_000;
    int threads = omp.Omp.getMaxThreads();
    double total = 0;
    for (int region = 0; region < WARM_UP_REGIONS; region++) {
      total += region(threads, 1, terms);
      if (region % 1000 == 0) {
        total += region(threads, REGIONS, terms);
        omp.Omp.resetStats(); // A timeline that is full would cost less.
      }
    }
    double[] micros = new double[BATCHES];
    double[] ratios = new double[BATCHES];
    for (int batch = 0; batch < BATCHES; batch++) {
      long start = System.nanoTime();
      for (int region = 0; region < REGIONS; region++) {
        total += region(threads, 1, terms);
      }
      long middle = System.nanoTime();
      total += region(threads, REGIONS, terms);
      micros[batch] = (middle - start) / 1e3 / REGIONS;
      ratios[batch] = (middle - start) / (double) (System.nanoTime() - middle);
    }
    System.out.printf(
        "%.1f us a region, %.1f%% more than its work (checksum %.3e)%n",
        median(micros), 100 * (median(ratios) - 1), total);
  }

  private static double region(int threads, int repeats, int terms) {
    double sum = 0;
    //#omp parallel for schedule(static) reduction(+:sum)
    for (int share = 0; share < threads; share++) {
      for (int repeat = 0; repeat < repeats; repeat++) {
        sum += sumOfRoots(terms);
      }
    }
    return sum;
  }

  private static double sumOfRoots(int terms) {
    double sum = 0;
    for (int i = 0; i < terms; i++) {
      sum += Math.sqrt(i);
    }
    return sum;
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
