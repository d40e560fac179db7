public class Debuggee {
  public static void main(String[] arguments) {
    int scale = 21;
    long total = 0;
    int[] values = {1, 2};
    //#omp parallel for reduction(+:total) schedule(static) num_threads(2)
    for (int i = 0; i < 2; i++) {
      int scaled = scale * values[i];
      if (Thread.currentThread().isDaemon()) {
        total += scaled; // breakpoint
      }
    }
    System.out.println(total);
  }
}
