package omp.agent.pragma;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import omp.agent.model.ClauseKind;
import omp.agent.model.Directive;
import omp.agent.model.Leaf;
import omp.agent.pragma.Lexer.Phrase;
import omp.agent.pragma.Pragma.Marker;
import org.jspecify.annotations.Nullable;

/** Checks the clauses of one directive, and deals each to the markers that it belongs to. */
final class Clauses {
  /** How other Java dialects of OpenMP spell clauses. */
  private static final Map<String, ClauseKind> DIALECTS =
      Map.of("threadNum", ClauseKind.NUM_THREADS, "public", ClauseKind.SHARED);

  /** Clauses that promise or advise something and never change the result. They are dropped. */
  private static final Map<String, Set<Leaf>> HINTS =
      Map.of(
          "order", EnumSet.of(Leaf.FOR, Leaf.SIMD, Leaf.LOOP, Leaf.DISTRIBUTE),
          "aligned", EnumSet.of(Leaf.SIMD),
          "nontemporal", EnumSet.of(Leaf.SIMD),
          "affinity", EnumSet.of(Leaf.TASK));

  private static final Set<String> NOT_OFFERED =
      Set.of("allocate", "uses_allocators", "map", "device");

  private static final Set<ClauseKind> REPEATABLE =
      EnumSet.of(
          ClauseKind.SHARED,
          ClauseKind.PRIVATE,
          ClauseKind.FIRSTPRIVATE,
          ClauseKind.LASTPRIVATE,
          ClauseKind.COPYIN,
          ClauseKind.COPYPRIVATE,
          ClauseKind.LINEAR,
          ClauseKind.REDUCTION,
          ClauseKind.TASK_REDUCTION,
          ClauseKind.IN_REDUCTION,
          ClauseKind.DEPEND);

  private final String spelling;
  private final List<Marker> markers = new ArrayList<>();
  private final Set<String> seen = new TreeSet<>();

  Clauses(String spelling) {
    this.spelling = spelling;
    for (Directive directive : Spellings.markersOf(spelling)) {
      markers.add(new Marker(directive, new ArrayList<>()));
    }
  }

  List<Marker> markers() {
    return List.copyOf(markers);
  }

  void add(Phrase clause) throws PragmaException {
    Text word = clause.word();
    if (HINTS.getOrDefault(word.value(), Set.of()).stream().anyMatch(this::has)) {
      clause.required(word.is("order") ? "concurrent" : "a");
    } else if (word.is("bind") && has(Leaf.LOOP)) {
      bind(clause);
    } else {
      ClauseKind kind = kindOf(word.value());
      if (kind == null) {
        throw unknown(word);
      }
      add(kind, clause);
    }
  }

  private void add(ClauseKind kind, Phrase clause) throws PragmaException {
    List<Marker> takers = takersOf(kind);
    if (takers.isEmpty()) {
      throw misplaced(kind, clause.word());
    }
    if (kind == ClauseKind.IF) {
      condition(clause, takers);
      return;
    }
    if (!REPEATABLE.contains(kind)) {
      requireFirst(kind.spelling(), clause.word());
    }
    List<Argument> calls;
    try {
      calls = ClauseArguments.calls(kind, clause);
    } catch (PragmaException mistake) {
      throw mistake.in(clause.word().value());
    }
    // A clause of a combined directive goes to the innermost part that takes it.
    int first = kind == ClauseKind.SHARED ? 0 : takers.size() - 1;
    for (Marker marker : takers.subList(first, takers.size())) {
      marker.arguments().addAll(calls);
    }
  }

  /** {@code if([directive:] condition)} applies to the part that it names, or else to all. */
  private void condition(Phrase clause, List<Marker> takers) throws PragmaException {
    Text condition = clause.required("n > 1000");
    int colon = condition.indexOf(':');
    List<Marker> named = takers;
    if (colon >= 0) {
      Text part = condition.before(colon);
      condition = condition.after(colon);
      named = takers.stream().filter(marker -> hasWord(marker, part.value())).toList();
      if (named.isEmpty()) {
        throw part.mistake(
            "'" + part + "' is no part of '" + spelling + "'", "remove '" + part + ":'");
      }
      if (part.is("simd") && !spelling.equals("simd")) {
        return; // Lanes never change the result, and the marker's condition is about threads.
      }
    }
    for (Marker marker : named) {
      requireFirst("if " + marker.directive(), clause.word());
      marker.arguments().add(ClauseArguments.call(ClauseKind.IF, clause, condition));
    }
  }

  /** With {@code bind(thread)} each thread runs the whole loop, which is what simd does. */
  private void bind(Phrase clause) throws PragmaException {
    requireFirst("bind", clause.word());
    Text binding = clause.required("parallel");
    if (ClauseArguments.oneOf(binding, "binding", List.of("teams", "parallel", "thread"))
        .equals("thread")) {
      if (!spelling.equals("loop")) {
        throw binding.mistake(
            "bind(thread) would make every thread of '" + spelling + "' run the whole loop",
            "remove the clause, or write 'loop bind(thread)' as a pragma of its own");
      }
      markers.set(0, new Marker(Directive.SIMD, markers.get(0).arguments()));
    }
  }

  private void requireFirst(String key, Text word) throws PragmaException {
    if (!seen.add(key)) {
      throw word.mistake("the clause '" + word + "' is given twice", "keep one of them");
    }
  }

  private PragmaException unknown(Text word) {
    if (NOT_OFFERED.contains(word.value())) {
      return PragmaParser.notOffered(word, word.value());
    }
    if (Spellings.startsDirective(word.value())) {
      return word.mistake(
          "'" + word + "' does not combine with '" + spelling + "' here",
          "name the directives first, outermost first, or give '" + word + "' its own pragma");
    }
    Set<String> known = new TreeSet<>(Spellings.wordsAfter(spelling));
    known.addAll(allowed());
    return word.mistake(
        "unknown clause '" + word + "' on '" + spelling + "'",
        Suggestions.fix(word.value(), known, listAllowed()));
  }

  private PragmaException misplaced(ClauseKind kind, Text word) {
    String fix = listAllowed();
    if (kind == ClauseKind.NOWAIT && has(Leaf.PARALLEL)) {
      fix = "remove it, as a parallel region always waits for its threads";
    } else if (Spellings.markersOf(spelling + " for").stream().anyMatch(d -> d.takes(kind))) {
      fix = "did you mean '" + spelling + " for'?";
    } else if (Spellings.markersOf("parallel " + spelling).stream().anyMatch(d -> d.takes(kind))) {
      fix = "move it to the enclosing 'parallel', or write 'parallel " + spelling + "'";
    }
    return word.mistake("the clause '" + word + "' is not allowed on '" + spelling + "'", fix);
  }

  private String listAllowed() {
    List<String> allowed = allowed();
    return allowed.isEmpty()
        ? "remove it, as '" + spelling + "' takes no clause; a remark starts with //"
        : "remove it; the clauses of '" + spelling + "' are " + String.join(", ", allowed);
  }

  private List<String> allowed() {
    return Stream.of(ClauseKind.values())
        .filter(kind -> !takersOf(kind).isEmpty())
        .map(ClauseKind::spelling)
        .toList();
  }

  private List<Marker> takersOf(ClauseKind kind) {
    return markers.stream().filter(marker -> marker.directive().takes(kind)).toList();
  }

  private boolean has(Leaf leaf) {
    return markers.stream().anyMatch(marker -> marker.directive().has(leaf));
  }

  private static boolean hasWord(Marker marker, String word) {
    return List.of(marker.directive().spelling().split(" ")).contains(word);
  }

  private static @Nullable ClauseKind kindOf(String word) {
    return Stream.of(ClauseKind.values())
        .filter(kind -> kind.spelling().equals(word))
        .findFirst()
        .orElse(DIALECTS.get(word));
  }
}
