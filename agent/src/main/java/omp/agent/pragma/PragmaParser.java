package omp.agent.pragma;

import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import omp.agent.pragma.Lexer.Phrase;

/** Parses one pragma comment. Whatever the text, the result is a pragma or a diagnostic. */
public final class PragmaParser {
  private PragmaParser() {}

  /** Whether the comment is a pragma, given that it stands among statements. */
  public static boolean isPragma(PragmaComment comment) {
    return comment.hashed() || Spellings.startsDirective(Lexer.firstWord(comment.body().value()));
  }

  /** For prose whose first word is one typo away from a directive, the warning to give. */
  public static Optional<PragmaException> nearMiss(PragmaComment comment) {
    String word = Lexer.firstWord(comment.body().value());
    return Suggestions.nearest(word, Spellings.FIRST_WORDS, 1)
        .map(
            meant ->
                comment
                    .body()
                    .mistake(
                        "this comment is no pragma, because '" + word + "' is not a directive",
                        "did you mean '" + meant + "'?"));
  }

  public static Pragma parse(PragmaComment comment) throws PragmaException {
    Text body = comment.body();
    if (body.isEmpty()) {
      throw new PragmaException(
          comment.start(), "the pragma has no directive", "name one, as in //#omp parallel for");
    }
    List<Phrase> phrases = Lexer.phrases(body);
    Phrase first = phrases.get(0);
    List<Phrase> rest = phrases.subList(1, phrases.size());
    return switch (first.word().value()) {
      case "threadprivate" -> Declarations.threadPrivate(first, rest);
      case "declare" -> Declarations.reduction(first, rest);
      case "atomic" -> Synchronisation.atomic(first, rest);
      case "critical" -> Synchronisation.critical(first, rest);
      case "flush" -> Synchronisation.flush(first, rest);
      case "ordered" -> Synchronisation.ordered(first, rest);
      case "scan" -> Synchronisation.scan(first, rest);
      default -> construct(phrases);
    };
  }

  /** The longest run of words that spells a directive, and then its clauses. */
  private static Pragma construct(List<Phrase> phrases) throws PragmaException {
    Text first = phrases.get(0).word();
    if (!Spellings.FIRST_WORDS.contains(first.value())) {
      throw unknownDirective(first);
    }
    String spelling = "";
    int used = 0;
    while (used < phrases.size()
        && Spellings.wordsAfter(spelling).contains(phrases.get(used).word().value())) {
      phrases.get(used).requireBare();
      spelling = (spelling + " " + phrases.get(used++).word()).strip();
    }
    if (Spellings.markersOf(spelling).isEmpty()) {
      SortedSet<String> next = Spellings.wordsAfter(spelling);
      String advice = "follow it with " + String.join(" or ", next);
      throw first.mistake(
          "'" + spelling + "' is not a whole directive",
          used < phrases.size()
              ? Suggestions.fix(phrases.get(used).word().value(), next, advice)
              : advice);
    }
    Clauses clauses = new Clauses(spelling);
    for (Phrase clause : phrases.subList(used, phrases.size())) {
      clauses.add(clause);
    }
    return new Pragma.Construct(first.offset(), spelling, clauses.markers());
  }

  private static PragmaException unknownDirective(Text word) {
    if (Spellings.NOT_OFFERED.contains(word.value())) {
      return notOffered(word, word.value());
    }
    String spaced = word.value().replace('_', ' ').replaceAll("(?<=^parallel)(?=\\w)", " ");
    return word.mistake(
        "unknown directive '" + word + "'",
        Spellings.markersOf(spaced).isEmpty()
            ? Suggestions.fix(
                word.value(),
                Spellings.FIRST_WORDS,
                "use one of " + String.join(", ", Spellings.FIRST_WORDS))
            : "did you mean '" + spaced + "'?");
  }

  static PragmaException notOffered(Text where, String what) {
    return where.mistake(
        "'" + what + "' is not offered: omp-agent runs on the host, in the memory of the JVM",
        what.equals("target")
            ? "remove 'target' and its data clauses; 'teams' and 'parallel for' run on the host"
            : "remove it");
  }
}
