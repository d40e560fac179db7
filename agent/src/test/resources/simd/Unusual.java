import java.util.Arrays;
import java.util.stream.IntStream;

/** Loops whose code has to fit into the method round them. */
public class Unusual {
  /** Each offset and each weight is an argument of the kernel. */
  static int manyArguments(double[] a) {
    double[] b = new double[a.length];
    //#omp simd
    for (int i = 0; i < a.length - 20; i++) {
      b[i] = 21 * a[i + 1] + 22 * a[i + 2] + 23 * a[i + 3] + 24 * a[i + 4] + 25 * a[i + 5]
          + 26 * a[i + 6] + 27 * a[i + 7] + 28 * a[i + 8] + 29 * a[i + 9] + 30 * a[i + 10]
          + 31 * a[i + 11] + 32 * a[i + 12] + 33 * a[i + 13] + 34 * a[i + 14] + 35 * a[i + 15]
          + 36 * a[i + 16] + 37 * a[i + 17] + 38 * a[i + 18] + 39 * a[i + 19] + 40 * a[i + 20];
    }
    return Arrays.hashCode(b);
  }

  /** The exception comes from ahead of the body's own handler, and must find the whole sum. */
  static double handlersInsideAndOutside(double[] a) {
    double sum = 0;
    try {
      //#omp simd reduction(+:sum)
      for (int i = 0; i < a.length; i++) {
        sum += a[3 * i];
        try {
          sum += 6 / (i % 3);
        } catch (ArithmeticException e) {
          sum += 1;
        }
      }
    } catch (ArrayIndexOutOfBoundsException e) {
      return sum;
    }
    return -1;
  }

  public static void main(String[] args) {
    double[] a = IntStream.range(0, 100).asDoubleStream().toArray();
    System.out.println(manyArguments(a));
    System.out.println(handlersInsideAndOutside(a));
  }
}
