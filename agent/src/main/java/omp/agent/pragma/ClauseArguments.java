package omp.agent.pragma;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import omp.agent.model.ClauseKind;
import omp.agent.pragma.Argument.Call;
import omp.agent.pragma.Argument.Expression;
import omp.agent.pragma.Lexer.Phrase;

/** Turns one clause into the calls to {@code omp.Clause} that stand for it. */
final class ClauseArguments {
  private ClauseArguments() {}

  static List<Argument> calls(ClauseKind kind, Phrase clause) throws PragmaException {
    int offset = clause.word().offset();
    return switch (kind) {
      case NOWAIT, MERGEABLE, UNTIED, NOGROUP -> {
        clause.requireBare();
        yield List.of(new Call(offset, kind.method()));
      }
      case ORDERED ->
          List.of(
              clause.argument() == null
                  ? new Call(offset, kind.method())
                  : value(kind, clause, "2"));
      case IF, FINAL -> List.of(value(kind, clause, "n < 10"));
      case DETACH -> List.of(value(kind, clause, "event"));
      case NUM_THREADS, THREAD_LIMIT, FILTER, COLLAPSE, SAFELEN, SIMDLEN, PRIORITY ->
          List.of(value(kind, clause, "2"));
      case GRAINSIZE, NUM_TASKS -> List.of(taskSize(kind, clause));
      case NUM_TEAMS -> {
        // Of a range, lower:upper, the upper bound is always a valid choice.
        Text teams = clause.required("2");
        yield List.of(call(kind, clause, teams.after(teams.indexOf(':'))));
      }
      case PROC_BIND -> List.of(new Call(offset, kind.method(), policy(clause.required("spread"))));
      case DEFAULT -> {
        List<String> defaults = List.of("shared", "none", "private", "firstprivate");
        String sharing = oneOf(clause.required("none"), "default", defaults);
        yield List.of(new Call(offset, "default" + capitalised(sharing)));
      }
      case SCHEDULE -> schedule(clause.required("dynamic, 16"));
      case DIST_SCHEDULE -> List.of(distSchedule(clause.required("static, 16")));
      case SHARED, PRIVATE, FIRSTPRIVATE, COPYIN, COPYPRIVATE ->
          VariableClauses.plain(kind, clause.required("a, b"));
      case LASTPRIVATE -> VariableClauses.lastprivate(clause.required("a, b"));
      case LINEAR -> VariableClauses.linear(clause.required("j: 2"));
      case REDUCTION, TASK_REDUCTION, IN_REDUCTION ->
          VariableClauses.reductions(kind, clause.required("+: sum"));
      case DEPEND -> VariableClauses.dependences(clause.required("in: a"));
    };
  }

  static Call call(ClauseKind kind, Phrase clause, Text expression) throws PragmaException {
    return new Call(clause.word().offset(), kind.method(), expression(expression));
  }

  static Expression expression(Text text) throws PragmaException {
    if (text.isEmpty()) {
      throw text.mistake("an expression is missing here", "add it, or remove the ',' or ':'");
    }
    return new Expression(text);
  }

  /** The word, which must be one of the choices. */
  static String oneOf(Text word, String what, Collection<String> choices) throws PragmaException {
    if (!choices.contains(word.value())) {
      throw word.mistake(
          word.isEmpty() ? "the " + what + " is missing" : "unknown " + what + " '" + word + "'",
          Suggestions.fix(word.value(), choices, "use one of " + String.join(", ", choices)));
    }
    return word.value();
  }

  static String capitalised(String word) {
    return Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }

  private static Call value(ClauseKind kind, Phrase clause, String example) throws PragmaException {
    return call(kind, clause, clause.required(example));
  }

  private static Call taskSize(ClauseKind kind, Phrase clause) throws PragmaException {
    Text size = clause.required("100");
    int colon = size.indexOf(':');
    if (colon >= 0) {
      throw size.mistake(
          "'" + clause.word() + "' takes no modifier", "remove '" + size.before(colon) + ":'");
    }
    return call(kind, clause, size);
  }

  private static Argument policy(Text text) throws PragmaException {
    String policy = oneOf(text, "policy", List.of("primary", "master", "close", "spread"));
    return new Argument.Policy(
        text.offset(), policy.equals("master") ? "PRIMARY" : policy.toUpperCase(Locale.ROOT));
  }

  /** {@code [modifier, modifier:] kind [, chunk]}. */
  private static List<Argument> schedule(Text text) throws PragmaException {
    List<Argument> calls = new ArrayList<>();
    int colon = text.indexOf(':');
    for (Text modifier : colon < 0 ? List.<Text>of() : text.before(colon).items()) {
      oneOf(modifier, "schedule modifier", List.of("monotonic", "nonmonotonic", "simd"));
      if (!modifier.is("simd")) {
        if (!calls.isEmpty()) {
          throw modifier.mistake("the schedule has two orderings", "keep one of them");
        }
        calls.add(new Call(modifier.offset(), modifier.value()));
      }
    }
    Text rest = text.after(colon);
    Text kind = rest.items().get(0);
    oneOf(kind, "schedule", List.of("static", "dynamic", "guided", "auto", "runtime"));
    List<Argument> chunk = chunk(rest);
    if (!chunk.isEmpty() && (kind.is("auto") || kind.is("runtime"))) {
      throw kind.mistake("the schedule '" + kind + "' takes no chunk size", "remove the size");
    }
    calls.add(new Call(kind.offset(), kind.is("static") ? "staticSchedule" : kind.value(), chunk));
    return calls;
  }

  private static Call distSchedule(Text text) throws PragmaException {
    oneOf(text.items().get(0), "schedule of a league", List.of("static"));
    return new Call(text.offset(), ClauseKind.DIST_SCHEDULE.method(), chunk(text));
  }

  private static List<Argument> chunk(Text schedule) throws PragmaException {
    int comma = schedule.indexOf(',');
    return comma < 0 ? List.of() : List.of(expression(schedule.after(comma)));
  }
}
