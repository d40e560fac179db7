package omp.internal.stats;

import java.util.Locale;

/** Numbers as the reports print them, the same in every locale. */
final class Numbers {
  private static final String PREFIXES = "num kMGTPEZY";

  private Numbers() {}

  /** Returns two decimals, a blank, and an SI prefix or another blank: {@code 1.25 k}. */
  static String si(double value) {
    int prefix = PREFIXES.indexOf(' ');
    double scaled = value;
    while (scaled != 0 && Math.abs(scaled) < 0.999995 && prefix > 0) {
      scaled *= 1000;
      prefix--;
    }
    while (Math.abs(scaled) >= 999.995 && prefix < PREFIXES.length() - 1) {
      scaled /= 1000;
      prefix++;
    }
    return String.format(Locale.ROOT, "%.2f %c", scaled, PREFIXES.charAt(prefix));
  }

  /** Returns nanoseconds as seconds with a prefix: {@code 1.25 ms}. */
  static String duration(double nanos) {
    return (si(nanos / 1e9) + "s").replace("  ", " ");
  }

  static String percent(double share) {
    return Math.round(100 * share) + "%";
  }

  /** Returns a non-negative count of 10^-{@code digits} units as a decimal fraction. */
  static String fixed(long units, int digits) {
    StringBuilder text = new StringBuilder().append(units);
    text.insert(0, "0".repeat(Math.max(0, digits + 1 - text.length())));
    return text.insert(text.length() - digits, '.').toString();
  }
}
