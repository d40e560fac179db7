public class Refused {
  public static void main(String[] arguments) {
    long state = 1;
    omp.Omp.parallelFor();
    for (int i = 0; i < 4; i++) state = state * 10 + i;
    System.out.println(state);
  }
}
