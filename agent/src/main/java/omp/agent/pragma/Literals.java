package omp.agent.pragma;

/** Steps over Java's character literals, strings and text blocks. */
final class Literals {
  private static final String TEXT_BLOCK = "\"\"\"";

  private Literals() {}

  /** The index after the literal whose opening quote is at {@code start}, closed or not. */
  static int end(String text, int start) {
    boolean block = text.startsWith(TEXT_BLOCK, start);
    String quote = block ? TEXT_BLOCK : text.substring(start, start + 1);
    for (int i = start + quote.length(); i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\\') {
        i++;
      } else if (text.startsWith(quote, i)) {
        return i + quote.length();
      } else if (!block && (c == '\n' || c == '\r')) {
        return i;
      }
    }
    return text.length();
  }
}
