package omp.agent.pragma;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a pragma into phrases. The Java inside parentheses is left for the compiler to parse.
 *
 * <pre>
 * pragma = phrase { [","] phrase } [";"]
 * phrase = word [ "(" balanced text ")" ]
 * </pre>
 */
final class Lexer {
  /** The most characters in one pragma, counting its continuation lines and their indentation. */
  static final int MAX_LENGTH = 10_000;

  /** The deepest that brackets may nest in one pragma. */
  static final int MAX_DEPTH = 64;

  private static final String OPENERS = "([{";
  private static final String CLOSERS = ")]}";

  /** A directive's word or a clause. */
  record Phrase(Text word, @Nullable Text argument) {
    /** The argument of a phrase that needs one; the example shows how to write it. */
    Text required(String example) throws PragmaException {
      if (argument == null || argument.isEmpty()) {
        throw word.mistake(
            "'" + word + "' needs an argument", "write it like " + word + "(" + example + ")");
      }
      return argument;
    }

    void requireBare() throws PragmaException {
      if (argument != null) {
        throw argument.mistake("'" + word + "' takes no argument", "remove (" + argument + ")");
      }
    }
  }

  private final Text text;
  private final String chars;
  private int at;

  private Lexer(Text text) {
    this.text = text;
    this.chars = text.value();
  }

  static List<Phrase> phrases(Text text) throws PragmaException {
    if (text.value().length() > MAX_LENGTH) {
      throw text.mistake(
          "the pragma is longer than the limit of " + MAX_LENGTH + " characters",
          "move long expressions into variables, and leave out clauses that state the default");
    }
    return new Lexer(text).phrases();
  }

  /** The identifier that the text starts with; empty if there is none. */
  static String firstWord(String text) {
    return text.substring(0, endOfWord(text, 0));
  }

  private List<Phrase> phrases() throws PragmaException {
    List<Phrase> phrases = new ArrayList<>();
    for (skip(""); at < chars.length(); skip(",;")) {
      int start = at;
      at = endOfWord(chars, start);
      if (at == start) {
        throw unexpected();
      }
      Text word = text.slice(start, at);
      skip("");
      try {
        phrases.add(new Phrase(word, chars.startsWith("(", at) ? parenthesised() : null));
      } catch (PragmaException mistake) {
        throw mistake.in(word.value());
      }
    }
    return phrases;
  }

  private Text parenthesised() throws PragmaException {
    int start = at;
    Deque<Integer> open = new ArrayDeque<>();
    while (at < chars.length()) {
      char c = chars.charAt(at);
      if (OPENERS.indexOf(c) >= 0) {
        open.push(at);
        if (open.size() > MAX_DEPTH) {
          throw mistake(
              at,
              "brackets nest deeper than the limit of " + MAX_DEPTH,
              "compute the value in a variable before the pragma");
        }
      } else if (CLOSERS.indexOf(c) >= 0) {
        if (c != closerOf(open.element())) {
          throw unclosed(open.element());
        }
        open.pop();
      }
      at = c == '"' || c == '\'' ? Literals.end(chars, at) : at + 1;
      if (open.isEmpty()) {
        return text.slice(start + 1, at - 1);
      }
    }
    throw unclosed(open.element());
  }

  private char closerOf(int opener) {
    return CLOSERS.charAt(OPENERS.indexOf(chars.charAt(opener)));
  }

  private PragmaException unclosed(int opener) {
    return mistake(
        opener,
        "this '" + chars.charAt(opener) + "' is never closed",
        "add the '" + closerOf(opener) + "', or end the line with \\ if the pragma goes on");
  }

  private PragmaException unexpected() {
    if (chars.charAt(at) == '\\') {
      return mistake(
          at,
          "no continuation line follows this backslash",
          "go on with a // comment on the very next line, or remove the backslash");
    }
    return mistake(
        at,
        "unexpected '" + Character.toString(chars.codePointAt(at)) + "' in the pragma",
        "write each clause as name(argument), and start a remark with //");
  }

  private PragmaException mistake(int index, String cause, String fix) {
    return new PragmaException(text.offset() + index, cause, fix);
  }

  private void skip(String separators) {
    while (at < chars.length()
        && (Character.isWhitespace(chars.charAt(at))
            || separators.indexOf(chars.charAt(at)) >= 0)) {
      at++;
    }
  }

  private static int endOfWord(String text, int start) {
    if (start == text.length() || !Character.isJavaIdentifierStart(text.codePointAt(start))) {
      return start;
    }
    int end = start;
    while (end < text.length() && Character.isJavaIdentifierPart(text.codePointAt(end))) {
      end += Character.charCount(text.codePointAt(end));
    }
    return end;
  }
}
