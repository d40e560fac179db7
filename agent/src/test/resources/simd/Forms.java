import static omp.Clause.*;

import java.util.*;
import java.util.stream.IntStream;
import omp.Omp;

/** Each form of simd loop against its unmarked twin, at every short length, cold and then hot. */
public class Forms {
  interface Form {
    double run(boolean marked, double[] a, float[] f, int[] p, int n);
  }

  static double combined(boolean marked, double[] a, float[] f, int[] p, int n) {
    double sum = 1;
    if (marked) {
      //#omp parallel for simd reduction(+:sum)
      for (int i = 0; i < n; i++) sum += a[i] * f[i];
    } else for (int i = 0; i < n; i++) sum += a[i] * f[i];
    return sum;
  }

  static double inRegion(boolean marked, double[] a, float[] f, int[] p, int n) {
    long total = 0;
    int most = -99;
    if (marked) {
      //#omp parallel
      {
        //#omp for simd reduction(+:total) reduction(max:most) schedule(dynamic, 5000)
        for (int i = 0; i <= n - 1; i++) { total += p[i]; most = Math.max(most, p[i] + i); }
      }
    } else for (int i = 0; i <= n - 1; i++) { total += p[i]; most = Math.max(most, p[i] + i); }
    return total + 0.5 * most;
  }

  static double forEach(boolean marked, double[] a, float[] f, int[] p, int n) {
    float[] some = n == f.length ? f : Arrays.copyOf(f, n);
    float sum = 0;
    if (marked) {
      //#omp simd reduction(+:sum)
      for (float x : some) if (x > 0) sum += x;
    } else for (float x : some) if (x > 0) sum += x;
    return sum;
  }

  static double markers(boolean marked, double[] a, float[] f, int[] p, int n) {
    double sum = 0;
    if (marked) {
      Omp.simd(sum(sum));
      for (int i = 0; i < n; i++) sum += Math.abs(a[i]);
    } else for (int i = 0; i < n; i++) sum += Math.abs(a[i]);
    return sum;
  }

  static double distant(boolean marked, double[] a, float[] f, int[] p, int n) {
    int last = -1;
    if (marked) {
      //#omp simd safelen(4) lastprivate(last)
      for (int i = 4; i < n; i++) p[i] = last = (p[i - 4] + i) & 7;
    } else for (int i = 4; i < n; i++) p[i] = last = (p[i - 4] + i) & 7;
    return last;
  }

  static double collapsed(boolean marked, double[] a, float[] f, int[] p, int n) {
    double sum = 0;
    if (marked) {
      //#omp parallel for simd collapse(2) reduction(+:sum)
      for (int row = 0; row < 2; row++)
        for (int i = 0; i < n / 2; i++) sum += a[row * (n / 2) + i] * row;
    } else
      for (int row = 0; row < 2; row++)
        for (int i = 0; i < n / 2; i++) sum += a[row * (n / 2) + i] * row;
    return sum;
  }

  static double clamp(boolean marked, double[] a, float[] f, int[] p, int n) {
    if (marked) {
      //#omp simd
      for (int i = 1; i < n; i++) a[i - 1] = a[i] < 0 ? -a[i] : Math.min(a[i], 2);
    } else for (int i = 1; i < n; i++) a[i - 1] = a[i] < 0 ? -a[i] : Math.min(a[i], 2);
    return 0;
  }

  static double scanned(boolean marked, double[] a, float[] f, int[] p, int n) {
    double total = 2;
    int length = Math.min(n, a.length);
    if (marked) {
      //#omp parallel for reduction(inscan, +:total) num_threads(2)
      for (int i = 0; i < length; i++) {
        total += f[i];
        //#omp scan inclusive(total)
        a[i] = total;
      }
    } else for (int i = 0; i < length; i++) a[i] = total += f[i];
    return total;
  }

  static double indexed(boolean marked, double[] a, float[] f, int[] p, int n) {
    double sum = 0;
    if (marked) {
      //#omp simd reduction(+:sum)
      for (int i = 0; i < n; i++) sum += a[p[i] & 3];
    } else for (int i = 0; i < n; i++) sum += a[p[i] & 3];
    return sum;
  }

  static final int LONGEST = 40_003;

  /** Sums of whole numbers are exact in any order; those of fractions show the order. */
  static List<Object> outcome(Form form, boolean marked, int length, int n, double unit) {
    int[] p = new SplittableRandom(n).ints(length, -9, 9).toArray();
    double[] a = new double[length];
    float[] f = new float[length];
    for (int i = 0; i < length; i++) f[length - 1 - i] = (float) (a[i] = p[i] * unit);
    Object result;
    try {
      result = form.run(marked, a, f, p, n);
    } catch (ArrayIndexOutOfBoundsException e) {
      result = e.getMessage() + " in " + e.getStackTrace()[0].getFileName();
    }
    return List.of(result, Arrays.hashCode(a), Arrays.hashCode(p));
  }

  static List<Object> check(Form form) {
    List<Object> bits = new ArrayList<>();
    for (int n : IntStream.concat(IntStream.range(0, 130), IntStream.of(LONGEST)).toArray()) {
      // With the second length, only the last iteration is out of bounds.
      for (int length : new int[] {n, Math.max(0, n - 1)}) {
        List<Object> found = outcome(form, true, length, n, 1);
        List<Object> serial = outcome(form, false, length, n, 1);
        if (!found.equals(serial)) throw new Error(n + ": " + found + " in place of " + serial);
        bits.add(outcome(form, true, length, n, 0.1));
      }
    }
    return bits;
  }

  static boolean compiling() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().equals("omp-vectoriser"));
  }

  /** Prints a hash of the bits of every result. The argument says how many forms get hot. */
  public static void main(String[] args) throws InterruptedException {
    List<Form> forms =
        List.of(Forms::markers, Forms::combined, Forms::inRegion, Forms::forEach, Forms::distant,
            Forms::collapsed, Forms::clamp, Forms::scanned, Forms::indexed);
    for (int i = 0; i < forms.size(); i++) {
      Form form = forms.get(i);
      List<Object> cold = check(form);
      if (i < Integer.parseInt(args[0])) {
        double[] a = new double[LONGEST];
        float[] f = new float[LONGEST];
        int[] p = new int[LONGEST];
        for (int batch = 0; batch < 3000 && !compiling(); batch++) {
          for (int call = 0; call < 50; call++) form.run(true, a, f, p, LONGEST);
        }
        while (compiling()) Thread.sleep(10);
        if (!check(form).equals(cold)) throw new Error("form " + i + " changed its bits");
      }
      System.out.println(cold.hashCode());
    }
  }
}
