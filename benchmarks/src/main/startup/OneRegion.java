/** The shortest program with a region. Compiled without the plugin, it is its own baseline. */
public class OneRegion {
  public static void main(String[] args) {
    long sum = 0;
    // #omp parallel for reduction(+:sum)
    for (int i = 0; i < 100_000; i++) {
      sum += i % 7;
    }
    System.out.println(sum);
  }
}
