package omp.agent.pragma;

import static omp.agent.pragma.ClauseArguments.oneOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import omp.agent.model.ClauseKind;
import omp.agent.model.Directive;
import omp.agent.pragma.Lexer.Phrase;
import omp.agent.pragma.Pragma.Construct;
import omp.agent.pragma.Pragma.Marker;

/** The directives whose clauses choose a marker instead of becoming its arguments. */
final class Synchronisation {
  /** Every marker is sequentially consistent, which satisfies each of these. */
  private static final List<String> MEMORY_ORDERS =
      List.of("seq_cst", "acq_rel", "acquire", "release", "relaxed");

  private static final List<String> ATOMIC_FORMS =
      List.of("read", "write", "update", "capture", "compare");

  private static final List<String> ATOMIC_CLAUSES =
      Stream.of(ATOMIC_FORMS, MEMORY_ORDERS, List.of("hint", "weak", "fail"))
          .flatMap(List::stream)
          .toList();

  private Synchronisation() {}

  static Construct atomic(Phrase directive, List<Phrase> clauses) throws PragmaException {
    directive.requireBare();
    Set<String> forms = new TreeSet<>();
    for (Phrase clause : clauses) {
      if (ATOMIC_FORMS.contains(oneOf(clause.word(), "clause of 'atomic'", ATOMIC_CLAUSES))) {
        clause.requireBare();
        forms.add(clause.word().value());
      }
    }
    if (forms.size() > 1 && (forms.contains("read") || forms.contains("write"))) {
      throw directive
          .word()
          .mistake(
              "'atomic' cannot be " + String.join(" and ", forms) + " at once", "keep one of them");
    }
    // A comparison may also capture and update, and a capture also updates.
    String form = forms.contains("compare") ? "compare" : forms.stream().findFirst().orElse("");
    return construct(directive, Spellings.markersOf(("atomic " + form).strip()).get(0), List.of());
  }

  static Construct critical(Phrase directive, List<Phrase> clauses) throws PragmaException {
    for (Phrase clause : clauses) {
      if (!clause.word().is("hint")) {
        throw clause
            .word()
            .mistake(
                "unknown clause '" + clause.word() + "' on 'critical'",
                "remove it, or if it is the name, write critical(" + clause.word() + ")");
      }
    }
    Text name = directive.argument();
    if (name == null) {
      return construct(directive, Directive.CRITICAL, List.of());
    }
    if (!SourceVersion.isIdentifier(name.value())) {
      throw name.mistake(
          "'" + name + "' is not a name for a critical section",
          "use one plain word, as in critical(queue), or leave out the parentheses");
    }
    return construct(directive, Directive.CRITICAL, List.of(new Argument.Name(name)));
  }

  /** The fence covers every variable, so a list of them adds nothing. */
  static Construct flush(Phrase directive, List<Phrase> clauses) throws PragmaException {
    for (Phrase clause : clauses) {
      oneOf(clause.word(), "clause of 'flush'", MEMORY_ORDERS);
    }
    return construct(directive, Directive.FLUSH, List.of());
  }

  static Construct ordered(Phrase directive, List<Phrase> clauses) throws PragmaException {
    directive.requireBare();
    List<String> known = List.of("doacross", "depend", "threads", "simd");
    List<Marker> markers = new ArrayList<>();
    for (Phrase clause : clauses) {
      oneOf(clause.word(), "clause of 'ordered'", known);
      if (clause.word().is("doacross") || clause.word().is("depend")) {
        markers.add(doacross(clause.required("sink: i - 1")));
      }
    }
    return markers.isEmpty()
        ? construct(directive, Directive.ORDERED, List.of())
        : new Construct(directive.word().offset(), "ordered doacross", markers);
  }

  static Construct scan(Phrase directive, List<Phrase> clauses) throws PragmaException {
    directive.requireBare();
    if (clauses.size() != 1) {
      throw directive
          .word()
          .mistake("'scan' takes exactly one clause", "write inclusive(sum) or exclusive(sum)");
    }
    Phrase clause = clauses.get(0);
    String kind = oneOf(clause.word(), "clause of 'scan'", List.of("inclusive", "exclusive"));
    List<Argument> variables = new ArrayList<>();
    for (Text item : clause.required("sum").items()) {
      variables.add(VariableClauses.variable(item, ClauseKind.REDUCTION));
    }
    return construct(directive, Spellings.markersOf("scan " + kind).get(0), variables);
  }

  private static Marker doacross(Text text) throws PragmaException {
    int colon = text.indexOf(':');
    Text type = colon < 0 ? text : text.before(colon);
    if (oneOf(type, "doacross type", List.of("source", "sink")).equals("source")) {
      return new Marker(Directive.DOACROSS_SOURCE, List.of());
    }
    if (colon < 0 || text.value().contains("omp_cur_iteration")) {
      throw type.mistake(
          "the sink does not name the loop's counters", "write it like doacross(sink: i - 1)");
    }
    List<Argument> counters = new ArrayList<>();
    for (Text item : text.after(colon).items()) {
      counters.add(ClauseArguments.expression(item));
    }
    return new Marker(Directive.DOACROSS_SINK, counters);
  }

  private static Construct construct(Phrase first, Directive directive, List<Argument> arguments) {
    return new Construct(
        first.word().offset(), directive.spelling(), List.of(new Marker(directive, arguments)));
  }
}
