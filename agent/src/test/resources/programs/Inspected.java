import static omp.Clause.sum;

import omp.Omp;

/** One loop that needs every kind of inference, and one that is refused. */
public class Inspected {
  public static void main(String[] args) {
    System.out.println(inferred(new int[100], 3));
    System.out.println(refused());
  }

  static String inferred(int[] data, int scale) {
    long total = 0, named = 0;
    int temporary = 0, hit = -1;
    Omp.parallelFor(sum(named)); // inferred
    for (int index = 0; index < data.length; index++) {
      double inner = index * scale; // body
      temporary = (int) inner + data[index];
      total += temporary;
      named++;
      if (index % 7 == 0) hit = index;
    }
    return total + " " + named + " " + hit;
  }

  static long refused() {
    long state = 1;
    Omp.parallelFor(); // refused
    for (int i = 0; i < 5; i++) state = state * 31 + i;
    return state;
  }
}
