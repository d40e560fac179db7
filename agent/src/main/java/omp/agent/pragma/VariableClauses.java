package omp.agent.pragma;

import static omp.agent.pragma.ClauseArguments.expression;
import static omp.agent.pragma.ClauseArguments.oneOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
import omp.agent.model.ClauseKind;
import omp.agent.pragma.Argument.Call;
import omp.agent.pragma.Argument.Variable;

/**
 * The clauses that list variables. Each variable gets a call of its own: were two passed together,
 * an array in second place would be taken for the variable-arity array itself.
 */
public final class VariableClauses {
  /** The built-in reduction operators, and their methods in {@code omp.Clause}. */
  public static final Map<String, String> OPERATORS =
      Map.of(
          "+", "sum", "-", "sum", "*", "product", "&", "bitAnd", "|", "bitOr", "^", "bitXor", "&&",
          "and", "||", "or", "min", "min", "max", "max");

  private static final Pattern WRAPPED = Pattern.compile("(?:val|step)\\s*+\\((.*)\\)");

  private VariableClauses() {}

  static List<Argument> plain(ClauseKind kind, Text list) throws PragmaException {
    List<Argument> calls = new ArrayList<>();
    for (Text item : list.items()) {
      calls.add(new Call(item.offset(), kind.method(), variable(item, kind)));
    }
    return calls;
  }

  /** The marker always keeps the value assigned last, so {@code conditional:} adds nothing. */
  static List<Argument> lastprivate(Text text) throws PragmaException {
    int colon = text.indexOf(':');
    if (colon >= 0) {
      oneOf(text.before(colon), "modifier", List.of("conditional"));
    }
    return plain(ClauseKind.LASTPRIVATE, text.after(colon));
  }

  /** {@code list [: step]}, {@code val(list) [: step]} or {@code list : [val,] step(step)}. */
  static List<Argument> linear(Text text) throws PragmaException {
    int colon = text.indexOf(':');
    List<Argument> step = new ArrayList<>();
    for (Text item : colon < 0 ? List.<Text>of() : text.after(colon).items()) {
      if (!item.is("val") || text.after(colon).is("val")) {
        step.add(expression(unwrapped(item)));
      }
    }
    if (step.size() > 1) {
      throw text.mistake("'linear' has more than one step", "give each step its own clause");
    }
    List<Argument> calls = new ArrayList<>();
    for (Text item : unwrapped(colon < 0 ? text : text.before(colon)).items()) {
      List<Argument> arguments = new ArrayList<>(step);
      arguments.add(0, variable(item, ClauseKind.LINEAR));
      calls.add(new Call(item.offset(), ClauseKind.LINEAR.method(), arguments));
    }
    return calls;
  }

  /** {@code [modifier,] operator: variable {, [operator:] variable}}. */
  static List<Argument> reductions(ClauseKind kind, Text text) throws PragmaException {
    if (text.indexOf(':') < 0) {
      throw text.mistake(
          "the reduction has no operator and colon",
          "write it like " + kind.spelling() + "(+: sum)");
    }
    List<Text> items = text.items();
    String wrapper = kind == ClauseKind.REDUCTION ? "" : kind.method();
    if (kind == ClauseKind.REDUCTION && items.get(0).indexOf(':') < 0) {
      String modifier = oneOf(items.remove(0), "modifier", List.of("inscan", "task", "default"));
      wrapper = Map.of("inscan", "inscan", "task", "taskReduction").getOrDefault(modifier, "");
    }
    List<Argument> calls = new ArrayList<>();
    Text operator = text.before(0);
    for (Text item : items) {
      int colon = item.indexOf(':');
      operator = colon < 0 ? operator : item.before(colon);
      Variable variable = variable(item.after(colon), kind);
      Argument reduction = reduction(operator, variable);
      int justBefore = variable.name().offset() - 1;
      calls.add(wrapper.isEmpty() ? reduction : new Call(justBefore, wrapper, reduction));
    }
    return calls;
  }

  /** {@code type: item, item}. An array section stands for its first element. */
  static List<Argument> dependences(Text text) throws PragmaException {
    int colon = text.indexOf(':');
    if (colon < 0) {
      throw text.mistake("the dependence has no type and colon", "write it like depend(in: a)");
    }
    List<String> types = List.of("in", "out", "inout", "mutexinoutset", "inoutset");
    String type = oneOf(text.before(colon), "dependence type", types);
    // Running the members of a set in turn is one of the orders that inoutset allows.
    String method =
        "depend" + ClauseArguments.capitalised(type.equals("inoutset") ? "inout" : type);
    List<Argument> calls = new ArrayList<>();
    for (Text item : text.after(colon).items()) {
      Argument target =
          isName(item) ? variable(item, ClauseKind.DEPEND) : expression(firstElement(item));
      // One to the left, since the item may be a call or a parenthesis at this very offset.
      calls.add(new Call(item.offset() - 1, method, target));
    }
    return calls;
  }

  /** A name, or an array section, which stands for the whole array. */
  static Variable variable(Text item, ClauseKind kind) throws PragmaException {
    int bracket = item.indexOf('[');
    Text name = bracket < 0 ? item : item.before(bracket);
    if (!isName(name) || (bracket >= 0 && !item.value().endsWith("]"))) {
      throw item.mistake(
          item.isEmpty() ? "a variable is missing here" : "'" + item + "' is not a variable",
          "list the names of locals, parameters or fields, with commas between them");
    }
    if (bracket < 0 || subscript(item, bracket).indexOf(':') >= 0) {
      return new Variable(name, kind, null);
    }
    if (!kind.spelling().endsWith("reduction")) {
      throw item.mistake(
          "'" + item + "' is an element, and '" + kind.spelling() + "' takes whole variables",
          "name the array, '" + name + "'");
    }
    return new Variable(name, kind, subscript(item, bracket));
  }

  private static Argument reduction(Text operator, Variable variable) throws PragmaException {
    if (!OPERATORS.containsKey(operator.value()) && !SourceVersion.isIdentifier(operator.value())) {
      throw operator.mistake(
          "'" + operator + "' is not a reduction operator",
          "use + - * & | ^ && || min max, or a name from 'declare reduction'");
    }
    return new Argument.Reduced(operator, variable);
  }

  /** Overwrites each {@code :length} with blanks, after a zero if there is no lower bound. */
  private static Text firstElement(Text item) {
    StringBuilder element = new StringBuilder(item.value());
    for (Text rest = item; rest.indexOf('[') >= 0; ) {
      Text subscript = subscript(rest, rest.indexOf('['));
      int start = subscript.offset() - item.offset();
      int end = start + subscript.value().length();
      int colon = subscript.indexOf(':');
      if (colon >= 0) {
        String blanks = " ".repeat(end - start - colon - 1);
        element.replace(start + colon, end, (colon == 0 ? "0" : " ") + blanks);
      }
      rest = item.after(item.value().indexOf(']', end));
    }
    return new Text(element.toString(), item.offset());
  }

  private static Text subscript(Text text, int bracket) {
    Text inside = text.after(bracket);
    return inside.before(inside.indexOf(']'));
  }

  private static Text unwrapped(Text text) {
    Matcher wrapped = WRAPPED.matcher(text.value());
    if (!wrapped.matches()) {
      return text;
    }
    Text inside = text.after(wrapped.start(1) - 1);
    boolean closesAtEnd = inside.indexOf(')') == inside.value().length() - 1;
    return closesAtEnd ? text.slice(wrapped.start(1), wrapped.end(1)) : text;
  }

  private static boolean isName(Text text) {
    return SourceVersion.isName(text.value().replaceAll("(^|\\.)(this|super)\\.", "$1"));
  }
}
