package omp.agent.pragma;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the word that a mistyped one was meant to be. */
public final class Suggestions {
  private Suggestions() {}

  /** A "did you mean" if one of the known words is close, and else the other advice. */
  public static String fix(String word, Collection<String> known, String otherwise) {
    return nearest(word, known, Math.min(3, (word.length() + 2) / 3))
        .map(meant -> "did you mean '" + meant + "'?")
        .orElse(otherwise);
  }

  /** The closest known word within so many typos. A difference of case is no typo. */
  static Optional<String> nearest(String word, Collection<String> known, int typos) {
    return known.stream()
        .filter(candidate -> Math.abs(candidate.length() - word.length()) <= typos)
        .filter(candidate -> distance(word, candidate) <= typos)
        .min(
            Comparator.<String>comparingInt(candidate -> distance(word, candidate))
                .thenComparing(Comparator.naturalOrder()));
  }

  /** Edit distance, where swapping two neighbours counts as one edit. */
  private static int distance(String first, String second) {
    String a = first.toLowerCase(Locale.ROOT);
    String b = second.toLowerCase(Locale.ROOT);
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
