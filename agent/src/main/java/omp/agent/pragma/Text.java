package omp.agent.pragma;

import java.util.ArrayList;
import java.util.List;

/**
 * A piece of a pragma, and the offset of its first character in the source file. Brackets in it are
 * balanced, as {@link Lexer} has checked.
 */
public record Text(String value, int offset) {
  public boolean isEmpty() {
    return value.isEmpty();
  }

  public boolean is(String text) {
    return value.equals(text);
  }

  /** The characters in a range, without the blanks round them. */
  Text slice(int from, int to) {
    String piece = value.substring(from, to);
    return new Text(piece.strip(), offset + to - piece.stripLeading().length());
  }

  Text before(int index) {
    return slice(0, index);
  }

  Text after(int index) {
    return slice(index + 1, value.length());
  }

  /**
   * The first such character outside brackets and literals, or -1. The colons of {@code ?:} and
   * {@code ::} do not count, nor does anything between a {@code ?} and its colon.
   */
  int indexOf(char wanted) {
    int depth = 0;
    int conditionals = 0;
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (depth == 0 && value.startsWith("::", i)) {
        i++;
      } else if (depth == 0 && c == ':' && conditionals > 0) {
        conditionals--;
      } else if (depth == 0 && c == wanted) {
        return i;
      } else if (c == '"' || c == '\'') {
        i = Literals.end(value, i) - 1;
      } else if (c == '(' || c == '[' || c == '{') {
        depth++;
      } else if (c == ')' || c == ']' || c == '}') {
        depth--;
      } else if (depth == 0 && c == '?' && !isWildcard(i)) {
        conditionals++;
      }
    }
    return -1;
  }

  /** The items between the commas that are outside brackets. */
  List<Text> items() {
    List<Text> items = new ArrayList<>();
    Text rest = this;
    for (int comma = indexOf(','); comma >= 0; comma = rest.indexOf(',')) {
      items.add(rest.before(comma));
      rest = rest.after(comma);
    }
    items.add(rest);
    return items;
  }

  PragmaException mistake(String cause, String fix) {
    return new PragmaException(offset, cause, fix);
  }

  private boolean isWildcard(int index) {
    String before = value.substring(0, index).stripTrailing();
    return before.endsWith("<") || before.endsWith(",");
  }

  @Override
  public String toString() {
    return value;
  }
}
