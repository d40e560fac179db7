package omp.internal.config;

import java.io.File;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;

/** Gathers what the user set, by variable name. */
final class Environment {
  private Environment() {}

  /** Returns the raw values. The property {@code omp.num.threads} beats OMP_NUM_THREADS. */
  static Map<String, String> gather(Map<String, String> variables, Properties properties) {
    Map<String, String> given = new HashMap<>();
    boolean windows = File.separatorChar == '\\';
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      String name = windows ? variable.getKey().toUpperCase(Locale.ROOT) : variable.getKey();
      if (isOurs(name)) {
        given.put(name, variable.getValue());
      }
    }
    for (String property : properties.stringPropertyNames()) {
      if (property.regionMatches(true, 1, "mp", 0, 2)
          || property.regionMatches(true, 2, "mp", 0, 2)) {
        String name = property.toUpperCase(Locale.ROOT).replace('.', '_');
        String value = properties.getProperty(property, "");
        if (isOurs(name) && !clean(value).isEmpty()) {
          given.put(name, value);
        }
      }
    }
    return given;
  }

  /** Drops the blanks, the carriage return and the one pair of quotes that scripts leave. */
  static String clean(String raw) {
    String text = raw.strip();
    int last = text.length() - 1;
    boolean quoted =
        last > 0 && "\"'".indexOf(text.charAt(0)) >= 0 && text.charAt(last) == text.charAt(0);
    return quoted ? text.substring(1, last).strip() : text;
  }

  /** Tells whether one character added, dropped, changed or swapped with the next makes b of a. */
  static boolean oneTypoApart(String a, String b) {
    int same = 0;
    while (same < a.length() && same < b.length() && a.charAt(same) == b.charAt(same)) {
      same++;
    }
    String restOfA = a.substring(same);
    String restOfB = b.substring(same);
    if (restOfA.isEmpty() || restOfB.isEmpty()) {
      return restOfA.length() + restOfB.length() == 1;
    }
    String tailOfA = restOfA.substring(1);
    String tailOfB = restOfB.substring(1);
    return tailOfA.equals(tailOfB)
        || tailOfA.equals(restOfB)
        || restOfA.equals(tailOfB)
        || (!tailOfA.isEmpty()
            && restOfB.equals("" + tailOfA.charAt(0) + restOfA.charAt(0) + tailOfA.substring(1)));
  }

  private static boolean isOurs(String name) {
    return name.startsWith("OMP_") || name.startsWith("KMP_") || name.startsWith("GOMP_");
  }
}
