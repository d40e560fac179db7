package omp.agent.pragma;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the comments of a Java source file that start like pragmas. */
public final class Comments {
  private static final Pattern SENTINEL =
      Pattern.compile(
          "//\\h*+(?:(?<hash>#)\\h*+(?i:(?:pragma\\h++)?omp)(?![\\w$])|omp(?=[\\h\\\\]))");

  /** The start of a continuation line, which may repeat the sentinel. */
  private static final Pattern JOINT =
      Pattern.compile("\\R\\h*+//(?:\\h*+(?:#\\h*+(?:pragma\\h++)?)?omp(?:&|(?=\\h)))?");

  private final String source;
  private final List<PragmaComment> found = new ArrayList<>();

  /** How many of the comments found already know the token that follows them. */
  private int settled;

  private Comments(String source) {
    this.source = source;
  }

  /** The comments in the order of the file. Whether each is a pragma depends on where it stands. */
  public static List<PragmaComment> in(String source) {
    return source.contains("omp") || source.contains("OMP")
        ? new Comments(source).scan()
        : List.of();
  }

  private List<PragmaComment> scan() {
    Matcher sentinel = SENTINEL.matcher(source);
    int at = 0;
    while (at < source.length()) {
      char c = source.charAt(at);
      if (source.startsWith("//", at)) {
        at = sentinel.region(at, source.length()).lookingAt() ? read(sentinel) : endOfLine(at);
      } else if (source.startsWith("/*", at)) {
        int close = source.indexOf("*/", at + 2);
        at = close < 0 ? source.length() : close + 2;
      } else if (Character.isWhitespace(c)) {
        at++;
      } else {
        settle(at);
        at = c == '"' || c == '\'' ? Literals.end(source, at) : at + 1;
      }
    }
    settle(source.length());
    return found;
  }

  private void settle(int nextCode) {
    for (; settled < found.size(); settled++) {
      PragmaComment comment = found.get(settled);
      found.set(
          settled, new PragmaComment(comment.start(), comment.hashed(), comment.body(), nextCode));
    }
  }

  /** Records the comment whose sentinel has matched, and returns where it ends. */
  private int read(Matcher sentinel) {
    boolean hashed = sentinel.group("hash") != null;
    StringBuilder body = new StringBuilder();
    Matcher joint = JOINT.matcher(source);
    int from = sentinel.end();
    int end;
    while (true) {
      end = endOfLine(from);
      String line = source.substring(from, end);
      String code = withoutRemarks(line);
      boolean continues =
          code.stripTrailing().endsWith("\\") && joint.region(end, source.length()).lookingAt();
      if (!continues || (!hashed && body.isEmpty() && isProse(code))) {
        body.append(code);
        break;
      }
      int backslash = code.lastIndexOf('\\');
      body.append(code, 0, backslash).append(" ".repeat(joint.end() - from - backslash));
      from = joint.end();
    }
    Text text = new Text(body.toString(), sentinel.end());
    found.add(new PragmaComment(sentinel.start(), hashed, text.slice(0, body.length()), -1));
    return end;
  }

  /** Prose that ends in a backslash must not swallow a pragma on the next line. */
  private static boolean isProse(String code) {
    String word = Lexer.firstWord(code.strip());
    return !word.isEmpty() && !Spellings.startsDirective(word);
  }

  /** The line with its remarks, and its unusual spaces, turned into blanks. */
  private static String withoutRemarks(String line) {
    StringBuilder code = new StringBuilder();
    while (code.length() < line.length()) {
      int at = code.length();
      char c = line.charAt(at);
      if (c == '"' || c == '\'') {
        code.append(line, at, Literals.end(line, at));
      } else if (line.startsWith("//", at) || line.startsWith("/*", at)) {
        int close = line.charAt(at + 1) == '*' ? line.indexOf("*/", at + 2) : -1;
        code.append(" ".repeat((close < 0 ? line.length() : close + 2) - at));
      } else {
        code.append(Character.isSpaceChar(c) ? ' ' : c);
      }
    }
    return code.toString();
  }

  private int endOfLine(int from) {
    int end = from;
    while (end < source.length() && source.charAt(end) != '\n' && source.charAt(end) != '\r') {
      end++;
    }
    return end;
  }
}
