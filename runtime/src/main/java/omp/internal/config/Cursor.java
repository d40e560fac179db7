package omp.internal.config;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a value from left to right. Blanks between tokens and the case of words do not count. */
final class Cursor {
  private final String text;
  private int position;

  Cursor(String text) {
    this.text = text.toLowerCase(Locale.ROOT);
  }

  /**
   * Returns the meaning of a word, or null if it has none or several.
   *
   * @param choices meanings separated by blanks, each followed by its synonyms: {@code "a/an the"}
   * @param abbreviated whether the start of a word will do
   */
  static @Nullable String meaning(String word, String choices, boolean abbreviated) {
    String found = null;
    boolean ambiguous = false;
    for (String choice : choices.split(" ", -1)) {
      String[] spellings = choice.split("/", -1);
      for (String spelling : spellings) {
        if (spelling.equals(word)) {
          return spellings[0];
        }
        if (abbreviated && !word.isEmpty() && spelling.startsWith(word)) {
          ambiguous |= found != null && !found.equals(spellings[0]);
          found = spellings[0];
        }
      }
    }
    return ambiguous ? null : found;
  }

  boolean atEnd() {
    return peek() < 0;
  }

  boolean atDigit() {
    return isDigit(peek());
  }

  boolean at(char symbol) {
    return peek() == symbol;
  }

  boolean take(char symbol) {
    boolean found = at(symbol);
    if (found) {
      position++;
    }
    return found;
  }

  void expect(char symbol) throws BadValue {
    if (!take(symbol)) {
      throw new BadValue();
    }
  }

  void expectEnd() throws BadValue {
    if (!atEnd()) {
      throw new BadValue();
    }
  }

  /** Takes the comma before a further item of a list. One after the last item is dropped. */
  boolean nextItem() {
    return take(',') && !atEnd();
  }

  /** Reads decimal digits whose value lies between the bounds, which are not negative. */
  long number(long least, long most) throws BadValue {
    if (!atDigit()) {
      throw new BadValue();
    }
    long value = 0;
    while (position < text.length() && isDigit(text.charAt(position))) {
      value = value * 10 + (text.charAt(position++) - '0');
      if (value > most) {
        throw new BadValue("a number is above " + most);
      }
    }
    if (value < least) {
      throw new BadValue("a number is below " + least);
    }
    return value;
  }

  /** Reads an int that is not below the bound. */
  int count(int least) throws BadValue {
    return (int) number(least, Integer.MAX_VALUE);
  }

  /** Reads an int with an optional sign. */
  int signed() throws BadValue {
    if (take('-')) {
      return -count(0);
    }
    take('+');
    return count(0);
  }

  /** Reads a word, which is empty if there is none. */
  String word() {
    peek();
    int start = position;
    while (position < text.length() && isInWord(text.charAt(position))) {
      position++;
    }
    return text.substring(start, position);
  }

  /** Reads a word and returns its {@link #meaning}. */
  String keyword(String choices, boolean abbreviated) throws BadValue {
    String meaning = meaning(word(), choices, abbreviated);
    if (meaning == null) {
      throw new BadValue();
    }
    return meaning;
  }

  private int peek() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    return position < text.length() ? text.charAt(position) : -1;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isInWord(char c) {
    return (c >= 'a' && c <= 'z') || isDigit(c) || c == '_' || c == '.';
  }
}
