package omp.agent.pragma;

import static omp.agent.model.Directive.MASKED;
import static omp.agent.model.Directive.MASTER;
import static omp.agent.model.Directive.PARALLEL;
import static omp.agent.model.Directive.SINGLE;
import static omp.agent.model.Directive.TASKLOOP;
import static omp.agent.model.Directive.TASKLOOP_SIMD;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import omp.agent.model.Directive;

/** The words that name directives. */
final class Spellings {
  /** Directives of OpenMP that make no sense on a JVM, or are not built. */
  static final Set<String> NOT_OFFERED =
      Set.of("target", "allocate", "allocators", "requires", "metadirective", "depobj", "interop");

  private static final Map<String, List<Directive>> MARKERS = markers();

  /** The words that a pragma can start with. */
  static final SortedSet<String> FIRST_WORDS = firstWords();

  private Spellings() {}

  static boolean startsDirective(String word) {
    return FIRST_WORDS.contains(word) || NOT_OFFERED.contains(word);
  }

  /** The markers, outermost first, that a spelling stands for; empty if it is not complete. */
  static List<Directive> markersOf(String spelling) {
    return MARKERS.getOrDefault(spelling, List.of());
  }

  /** The words that can lengthen a spelling, or start one if it is empty. */
  static SortedSet<String> wordsAfter(String spelling) {
    String prefix = spelling.isEmpty() ? "" : spelling + " ";
    return MARKERS.keySet().stream()
        .filter(longer -> longer.startsWith(prefix))
        .map(longer -> Lexer.firstWord(longer.substring(prefix.length())))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static SortedSet<String> firstWords() {
    SortedSet<String> words = wordsAfter("");
    words.addAll(List.of("threadprivate", "declare"));
    return words;
  }

  private static Map<String, List<Directive>> markers() {
    Map<String, List<Directive>> markers = new TreeMap<>();
    for (Directive directive : Directive.values()) {
      add(markers, directive);
    }
    // Combined forms that have no marker of their own nest the markers of their parts.
    add(markers, PARALLEL, SINGLE);
    for (Directive one : List.of(MASKED, MASTER)) {
      add(markers, PARALLEL, one);
      for (Directive loop : List.of(TASKLOOP, TASKLOOP_SIMD)) {
        add(markers, one, loop);
        add(markers, PARALLEL, one, loop);
      }
    }
    return markers;
  }

  private static void add(Map<String, List<Directive>> markers, Directive... parts) {
    List<Directive> nest = List.of(parts);
    markers.put(nest.stream().map(Directive::spelling).collect(Collectors.joining(" ")), nest);
  }
}
