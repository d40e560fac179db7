package omp.agent.pragma;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
import omp.agent.model.ClauseKind;
import omp.agent.pragma.Lexer.Phrase;
import org.jspecify.annotations.Nullable;

/** The directives that declare something, and may stand among the members of a class. */
final class Declarations {
  private static final String EXAMPLE = "merge : List<String> : omp_out.addAll(omp_in)";
  private static final Pattern ASSIGNMENT = Pattern.compile("omp_priv\\s*+=(?!=)");

  private Declarations() {}

  static Pragma threadPrivate(Phrase directive, List<Phrase> rest) throws PragmaException {
    List<Text> fields = new ArrayList<>();
    for (Text item : directive.required("counter").items()) {
      fields.add(VariableClauses.variable(item, ClauseKind.PRIVATE).name());
    }
    requireEnd(rest, "threadprivate");
    return new Pragma.ThreadPrivate(directive.word().offset(), fields);
  }

  static Pragma reduction(Phrase declare, List<Phrase> rest) throws PragmaException {
    declare.requireBare();
    if (rest.isEmpty()) {
      throw declare
          .word()
          .mistake(
              "'declare' is not a whole directive", "follow it with reduction(" + EXAMPLE + ")");
    }
    Text what = rest.get(0).word();
    if (List.of("target", "mapper", "variant", "simd").contains(what.value())) {
      throw PragmaParser.notOffered(what, "declare " + what);
    }
    ClauseArguments.oneOf(what, "declaration", List.of("reduction"));
    Text whole = rest.get(0).required(EXAMPLE);
    int first = whole.indexOf(':');
    Text typed = whole.after(first);
    int second = typed.indexOf(':');
    if (first < 0 || second <= 0 || typed.after(second).isEmpty()) {
      throw whole.mistake(
          "'declare reduction' needs a name, a type and a combiner",
          "write it like declare reduction(" + EXAMPLE + ")");
    }
    Text name = whole.before(first);
    if (!SourceVersion.isIdentifier(name.value())
        && !VariableClauses.OPERATORS.containsKey(name.value())) {
      throw name.mistake("'" + name + "' is not a name for a reduction", "use one plain word");
    }
    return new Pragma.Reduction(
        declare.word().offset(),
        name,
        types(typed.before(second)),
        typed.after(second),
        identity(rest.subList(1, rest.size())));
  }

  /** Splits at the commas that are outside type arguments. */
  private static List<Text> types(Text list) {
    List<Text> types = new ArrayList<>();
    int start = 0;
    int depth = 0;
    for (int i = 0; i < list.value().length(); i++) {
      char c = list.value().charAt(i);
      depth += c == '<' ? 1 : c == '>' ? -1 : 0;
      if (c == ',' && depth == 0) {
        types.add(list.slice(start, i));
        start = i + 1;
      }
    }
    types.add(list.slice(start, list.value().length()));
    return types;
  }

  private static @Nullable Text identity(List<Phrase> clauses) throws PragmaException {
    if (clauses.isEmpty()) {
      return null;
    }
    Phrase clause = clauses.get(0);
    ClauseArguments.oneOf(clause.word(), "clause of 'declare reduction'", List.of("initializer"));
    requireEnd(clauses.subList(1, clauses.size()), "initializer");
    Text text = clause.required("omp_priv = new ArrayList<>()");
    Matcher assignment = ASSIGNMENT.matcher(text.value());
    Text identity = assignment.lookingAt() ? text.after(assignment.end() - 1) : text;
    return ClauseArguments.expression(identity).text();
  }

  private static void requireEnd(List<Phrase> rest, String after) throws PragmaException {
    if (!rest.isEmpty()) {
      Text extra = rest.get(0).word();
      throw extra.mistake(
          "unexpected '" + extra + "' after '" + after + "'", "remove it; a remark starts with //");
    }
  }
}
