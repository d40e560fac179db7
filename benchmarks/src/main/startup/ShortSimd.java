/** A program that ends at about the moment when its simd loop would get vectors. */
public class ShortSimd {
  static double dot(double[] a, double[] b) {
    double sum = 0;
    // #omp simd reduction(+:sum)
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  public static void main(String[] args) {
    double[] a = new double[2_000];
    double total = 0;
    for (int call = 0; call < 200_000; call++) {
      a[call % a.length] = call % 7;
      total += dot(a, a);
    }
    System.out.println((long) total);
  }
}
