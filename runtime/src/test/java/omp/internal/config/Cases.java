package omp.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the tables of libomp's behaviour, and their notation for an environment. */
public final class Cases {
  private Cases() {}

  /** Returns the rows of a table, without its comments and its heading. */
  public static Stream<List<String>> rows(String table) throws IOException {
    try (InputStream in = Cases.class.getResourceAsStream("/libomp/" + table)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .skip(1)
          .map(line -> List.of(line.split("\t", -1)));
    }
  }

  /** Reads assignments joined by |, or "-" for none. */
  public static Configuration configure(String assignments) {
    Map<String, String> given = new HashMap<>();
    if (!assignments.equals("-")) {
      for (String assignment : assignments.split("\\|", -1)) {
        String[] sides = assignment.split("=", 2);
        given.put(sides[0], sides[1].replace("\\r", "\r").replace("\\s", " "));
      }
    }
    return Configuration.of(given);
  }
}
