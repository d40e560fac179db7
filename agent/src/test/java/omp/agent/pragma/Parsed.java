package omp.agent.pragma;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;

/** Parses source text for tests, and checks what must hold whatever the text is. */
final class Parsed {
  private final String source;
  private final PragmaComment comment;

  private Parsed(String source, PragmaComment comment) {
    this.source = source;
    this.comment = comment;
  }

  /** For each pragma, the marker calls that it stands for, or {@code error at OFFSET: message}. */
  static List<String> pragmasIn(String source) {
    int end = 0;
    for (PragmaComment comment : Comments.in(source)) {
      assertTrue(end <= comment.start() && source.startsWith("//", comment.start()), source);
      end = comment.body().offset() + comment.body().value().length();
      assertTrue(end <= comment.nextCode() && comment.nextCode() <= source.length(), source);
      PragmaParser.nearMiss(comment).ifPresent(new Parsed(source, comment)::show);
    }
    return Comments.in(source).stream()
        .filter(PragmaParser::isPragma)
        .map(comment -> new Parsed(source, comment).show())
        .toList();
  }

  /** The same, for source with exactly one pragma. */
  static String only(String source) {
    List<String> pragmas = pragmasIn(source);
    assertEquals(1, pragmas.size(), source);
    return pragmas.get(0);
  }

  private String show() {
    try {
      return show(PragmaParser.parse(comment));
    } catch (PragmaException mistake) {
      return show(mistake);
    }
  }

  private String show(PragmaException mistake) {
    requireInside(mistake.offset());
    assertTrue(mistake.getMessage().matches("(?s).+\\. Fix: .+[.?]"), mistake::getMessage);
    return "error at " + mistake.offset() + ": " + mistake.getMessage();
  }

  private String show(Pragma pragma) {
    requireInside(pragma.offset());
    if (pragma instanceof Pragma.Construct construct) {
      return construct.markers().stream()
          .map(marker -> marker.directive().marker() + show(marker.arguments()))
          .collect(joining(" "));
    }
    if (pragma instanceof Pragma.Reduction declared) {
      return "declare %s %s {%s} from %s"
          .formatted(declared.name(), declared.types(), declared.combiner(), declared.identity());
    }
    return "threadprivate " + ((Pragma.ThreadPrivate) pragma).fields();
  }

  private String show(List<Argument> arguments) {
    return arguments.stream().map(this::show).collect(joining(", ", "(", ")"));
  }

  private String show(Argument argument) {
    if (argument instanceof Argument.Call call) {
      requireInside(call.offset());
      return call.method() + show(call.arguments());
    } else if (argument instanceof Argument.Reduced reduced) {
      return show(reduced.operator()) + ":" + show(reduced.variable());
    } else if (argument instanceof Argument.Variable variable) {
      return show(variable.name()) + (variable.index() == null ? "" : "[" + variable.index() + "]");
    } else if (argument instanceof Argument.Expression expression) {
      requireInside(expression.text().offset() + expression.text().value().length());
      return expression.text().value().replaceAll(" +", " ");
    } else if (argument instanceof Argument.Policy policy) {
      return policy.constant();
    }
    return '"' + show(((Argument.Name) argument).text()) + '"';
  }

  /** javac reports errors by offset, so a name must stand where its text says. */
  private String show(Text name) {
    assertTrue(source.startsWith(name.value(), name.offset()), source);
    return name.value();
  }

  private void requireInside(int offset) {
    assertTrue(comment.start() <= offset && offset <= comment.nextCode(), source);
  }
}
